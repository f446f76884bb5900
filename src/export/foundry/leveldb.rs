//! A new LevelDB folder with one record, which is what a Foundry pack is. The record lies in the
//! write-ahead log, and LevelDB sorts it into a table when it first opens the folder.

use crc::{CRC_32_ISCSI, Crc};

const BLOCK: usize = 32_768;
const HEADER: usize = 7;
const LOG_NUMBER: usize = 3;

/// Each file with its name.
pub fn files(key: &str, value: &[u8]) -> [(&'static str, Vec<u8>); 3] {
    // Each field follows its tag: the comparator, the log, the next file and the last sequence number.
    let version = [
        vec![1],
        counted(b"leveldb.BytewiseComparator"),
        [2, LOG_NUMBER, 3, LOG_NUMBER + 1, 4, 0].into_iter().flat_map(varint).collect(),
    ];
    // Its sequence number, how many changes it has, and that the one change is a put.
    let start = [&1u64.to_le_bytes()[..], &1u32.to_le_bytes(), &[1]].concat();
    [
        ("CURRENT", b"MANIFEST-000002\n".to_vec()),
        ("MANIFEST-000002", log(&version.concat())),
        ("000003.log", log(&[start, counted(key.as_bytes()), counted(value)].concat())),
    ]
}

/// A log of one record, in a fragment for each block.
fn log(record: &[u8]) -> Vec<u8> {
    let fragments = record.chunks(BLOCK - HEADER);
    let last = fragments.len() - 1;
    let framed = |(index, fragment): (usize, &[u8])| {
        let place: u8 = match (index == 0, index == last) {
            (true, true) => 1,
            (true, false) => 2,
            (false, false) => 3,
            (false, true) => 4,
        };
        let body = [&[place], fragment].concat();
        let sum = Crc::<u32>::new(&CRC_32_ISCSI).checksum(&body);
        let masked = sum.rotate_right(15).wrapping_add(0xa282_ead8);
        [&masked.to_le_bytes()[..], &(fragment.len() as u16).to_le_bytes(), &body].concat()
    };
    fragments.enumerate().flat_map(framed).collect()
}

fn counted(bytes: &[u8]) -> Vec<u8> {
    [&varint(bytes.len()), bytes].concat()
}

fn varint(number: usize) -> Vec<u8> {
    match number {
        0..0x80 => vec![number as u8],
        _ => [vec![number as u8 | 0x80], varint(number >> 7)].concat(),
    }
}
