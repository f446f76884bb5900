//! A full disk, a read-only folder, an interrupt, and input past the limits.

use crate::shell::{Folder, said};
use cavegen::{Format, Map, Sheet, Style};
use serde_json::json;

#[cfg(unix)]
mod unix {
    use super::{Folder, said};
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    const PROGRAM: &str = env!("CARGO_BIN_EXE_cavegen");

    fn with_old_files() -> Folder {
        let folder = Folder::new();
        folder.write("a.md", "precious");
        folder.write("a.svg", "precious");
        folder
    }

    fn assert_nothing_is_lost(folder: &Folder) {
        assert_eq!(folder.names(), ["a.md", "a.svg"]);
        assert_eq!([folder.text("a.md"), folder.text("a.svg")], ["precious"; 2]);
    }

    #[test]
    fn a_disk_that_fills_loses_nothing() {
        let folder = with_old_files();
        // A limit on a file's size fails a write part way, as a full disk does. The key fits.
        let script = "trap '' XFSZ; ulimit -f 100; exec \"$0\" -o a.md -o a.svg";
        let mut shell = Command::new("sh");
        let output =
            shell.args(["-c", script, PROGRAM]).current_dir(folder.path("")).output().unwrap();
        assert!(output.status.code() == Some(1) && said(&output).contains("cannot write a.svg"));
        assert_nothing_is_lost(&folder);
    }

    #[test]
    fn a_read_only_folder_loses_nothing() {
        let (folder, home) = (with_old_files(), Folder::new());
        let mut command = Command::new(PROGRAM);
        // Root may write anywhere, so another user runs a copy that it can reach.
        if folder.path("").metadata().unwrap().uid() == 0 {
            assert!(Command::new("cp").arg(PROGRAM).arg(home.path("")).status().unwrap().success());
            fs::set_permissions(home.path(""), Permissions::from_mode(0o755)).unwrap();
            command = Command::new(home.path("cavegen"));
            command.uid(65534);
        }
        fs::set_permissions(folder.path(""), Permissions::from_mode(0o555)).unwrap();
        let output = command.args(["-o", "a.svg"]).current_dir(folder.path("")).output().unwrap();
        fs::set_permissions(folder.path(""), Permissions::from_mode(0o755)).unwrap();
        assert!(output.status.code() == Some(1) && said(&output).contains("cannot write a.svg"));
        assert_nothing_is_lost(&folder);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn an_interrupt_or_a_kill_loses_nothing_and_leaves_nothing() {
        assert_eq!(stopped_by("INT").code(), Some(130));
        assert!(!stopped_by("KILL").success());
    }

    #[cfg(target_os = "linux")]
    fn stopped_by(signal: &str) -> std::process::ExitStatus {
        let folder = with_old_files();
        // Tests run in the background inherit ignored signals, which cavegen would leave ignored.
        let line = ["--default-signal", PROGRAM, "--count", "10000", "-o", "a.svg"];
        let mut child =
            Command::new("env").args(line).current_dir(folder.path("")).spawn().unwrap();
        // What it has made so far lies in a file with no name.
        let open = format!("/proc/{}/fd", child.id());
        let sizes =
            || fs::read_dir(&open).unwrap().filter_map(|fd| fs::metadata(fd.ok()?.path()).ok());
        while !sizes().any(|file| file.nlink() == 0 && file.len() > 2_000_000) {
            assert!(child.try_wait().unwrap().is_none() && folder.names().len() == 2);
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let stop = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &stop]).status().unwrap().success());
        let status = child.wait().unwrap();
        assert_nothing_is_lost(&folder);
        status
    }
}

fn hall(side: u32) -> cavegen::Result<Map> {
    let ring = json!([[0, 0], [side, 0], [side, side], [0, side]]);
    let hall = json!({"id": "a", "role": "chamber", "geometry": {"type": "Polygon", "coordinates": [ring]}});
    let saved = json!({"format": "cavegen", "version": 1, "kind": "cave", "features": [hall]});
    Map::read(saved.to_string().as_bytes())
}

#[test]
fn too_many_cells_or_marks_are_refused_by_name() {
    assert!(hall(2001).unwrap_err().to_string().contains("limit of 4000000 cells"));
    let dust = "[layers.dust]\nrole = 'floor'\nmark = 'stipple'\ndensity = 200";
    let sheet = Sheet::new().style(Style::read("own.toml", dust.as_bytes()).unwrap());
    assert!(sheet.render(&hall(10).unwrap(), Format::Svg).is_ok());
    let error = sheet.render(&hall(1500).unwrap(), Format::Svg).unwrap_err();
    assert!(
        error.to_string().contains("limit of 200 million")
            && error.hint().unwrap().contains("`dust`")
    );
}

#[test]
fn deep_nesting_is_refused_by_name() {
    let (folder, deep) =
        (Folder::new(), |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000));
    let header = "\"format\": \"cavegen\", \"version\": 1, \"kind\": \"cave\", \"features\": []";
    folder.write("a.json", &format!("{{{header}, \"recipe\": {{\"seed\": {}}}}}", deep("[", "]")));
    folder.write("a.svg", &format!("<svg>{}</svg>", deep("<g>", "</g>")));
    folder.write("a.toml", &format!("description = {}", deep("[", "]")));
    for line in ["render a.json", "render a.svg", "--style a.toml", "journey --patterns a.toml"] {
        let message = folder.refusal(&format!("{line} -o b.svg"));
        assert!(message.contains("nested") && message.contains("limit"), "{line}: {message}");
    }
}

#[test]
fn areas_that_are_piled_up_are_refused_by_name() {
    let read = |count: u32, corners: fn(u32) -> [f64; 4]| {
        let room = |index: u32| {
            let [x0, y0, x1, y1] = corners(index);
            let ring = json!([[x0, y0], [x1, y0], [x1, y1], [x0, y1]]);
            json!({"id": index.to_string(), "role": "passage", "geometry": {"type": "Polygon", "coordinates": [ring]}})
        };
        let features: Vec<_> = (0..count).map(room).collect();
        let saved =
            json!({"format": "cavegen", "version": 1, "kind": "cave", "features": features});
        Map::read(saved.to_string().as_bytes())
    };
    let copies = |_| [0.0, 0.0, 9.0, 9.0];
    let nested = |index| [-1.0, -1.0, 1.0, 1.0].map(|side| side * 0.1 * f64::from(index + 9));
    let woven = |index: u32| {
        let at = 0.3 * f64::from(index / 2);
        [[at, 0.0, at + 0.1, 750.0], [0.0, at, 750.0, at + 0.1]][index as usize % 2]
    };
    for corners in [copies, nested, woven] {
        assert!(read(100, corners).is_ok());
        assert!(read(5000, corners).unwrap_err().to_string().contains("limit of 1000000 times"));
    }
    let shingled = |index: u32| {
        let [x, y] = [index % 70, index / 70].map(|step| 3.0 * f64::from(step));
        [x, y, x + 4.0, y + 4.0]
    };
    assert!(read(5000, shingled).is_ok());
}

#[test]
fn what_cannot_be_written_is_refused_before_the_map_is_made() {
    // Making these maps would fail too, and for another cause.
    let (folder, cave, world) = (Folder::new(), "--rooms 2 --loops 9", "overworld --sea 1.5");
    for (line, cause) in [
        (format!("{cave} -o a.svg -o a.wz"), "plays skirmish maps"),
        (format!("{cave} --transparent -o a.jpg"), "cannot be --transparent"),
        (format!("{cave} --page a0 --dpi 2400 -o a.png"), "300 megapixels"),
        (format!("{cave} --page 5000x80mm --dpi 400 -o a.jpg"), "65535 a side"),
        (format!("{cave} --px-per-cell 10 -o a.zip"), "too few for Foundry"),
        (format!("{world} -o a.dd2vtt"), "this map has none"),
    ] {
        let message = folder.refusal(&line);
        assert!(message.contains(cause), "{line}: {message}");
    }
}
