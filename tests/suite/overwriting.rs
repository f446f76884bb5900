//! What a run may replace, and what it may not.

use crate::shell::{Folder, said};

fn with_cave() -> Folder {
    let folder = Folder::new();
    folder.run("--seed 1 --rooms 8 -o a.json -o a.svg");
    folder
}

fn assert_refused(folder: &Folder, line: &str, file: &str) {
    let (before, names) = (folder.read(file), folder.names());
    let message = folder.refusal(line);
    assert!(message.contains("replace"), "{line}: {message}");
    assert!(folder.read(file) == before && folder.names() == names, "{line}");
}

#[test]
fn an_input_is_never_replaced_by_less() {
    let folder = with_cave();
    folder.write("g.md", "#####\n#...#\n#...#\n#####\n");
    folder.write("cells.md", "@000\n0000\n0000\n000@\n");
    folder.write("style.md", "extends = \"ink\"");
    folder.write("w.json", r#"{"rects": [{"x": 0, "y": 0, "w": 3, "h": 3}]}"#);
    folder.write(
        "drawn.svg",
        &folder.text("a.svg").replace("</svg>", "<path d=\"M0 0h9\"/>\n</svg>"),
    );
    folder.write("first.svg", include_str!("../format-1/carrier.svg"));
    folder.run("overworld --size 20 --dpi 10 --style ink -o world.png");
    for (line, file) in [
        ("render a.json --view player -o b.svg -o a.json", "a.json"),
        ("render a.json --view table -o ./a.json", "a.json"),
        ("render a.svg --view player -o a.svg", "a.svg"),
        ("render drawn.svg -o drawn.svg", "drawn.svg"),
        ("render first.svg -o first.svg", "first.svg"),
        ("render g.md -o g.md", "g.md"),
        ("render w.json -o w.json", "w.json"),
        ("render a.json --style style.md -o style.md", "style.md"),
        ("skirmish --wells 0 --cells cells.md -o cells.md", "cells.md"),
        ("overworld --size 20 --from world.png --dpi 10 -o world.png", "world.png"),
    ] {
        assert_refused(&folder, line, file);
    }
    let mut piped = folder.process("render - --view player -o a.json");
    let piped = piped.stdin(std::fs::File::open(folder.path("a.json")).unwrap()).output().unwrap();
    assert!(said(&piped).contains("not replaced"));
}

#[test]
fn a_saved_map_can_be_retouched_in_place() {
    let folder = with_cave();
    folder.write("a.svg", &folder.text("a.svg").replace('\n', "\r\n"));
    for file in ["a.json", "a.svg"] {
        for _ in 0..2 {
            folder.run(&format!("render {file} --title Mine --style classic --reveal 1 -o {file}"));
        }
        let report = cavegen::Map::read(&folder.read(file)).unwrap().report();
        assert!(report.contains("\"rooms\":8") && report.contains("Mine"), "{report}");
    }
}

#[test]
fn a_batch_and_levels_do_not_replace_each_other() {
    for end in ["svg", "json", "md", "png", "jpg", "dd2vtt"] {
        let lines = ["--levels 2", "--count 2"]
            .map(|many| format!("--rooms 2 --px-per-cell 2 {many} -o c.{end}"));
        for [first, second] in [[0, 1], [1, 0]] {
            let folder = Folder::new();
            folder.run(&lines[first]);
            folder.run(&lines[first]);
            assert_refused(&folder, &lines[second], &format!("c-1.{end}"));
        }
    }
}

#[cfg(unix)]
mod unix {
    use super::{assert_refused, with_cave};
    use std::os::unix::fs::{FileTypeExt, symlink};

    #[test]
    fn an_input_is_known_through_any_link() {
        let folder = with_cave();
        symlink("a.json", folder.path("link.png")).unwrap();
        symlink(".", folder.path("here")).unwrap();
        symlink("a.json", folder.path("link.json")).unwrap();
        for line in [
            "render a.json --dpi 10 -o link.png",
            "render a.json --view player -o here/a.json",
            "render link.json --view player -o a.json",
        ] {
            assert_refused(&folder, line, "a.json");
        }
        assert!(folder.refusal("-o a.json -o link.png").contains("same file"));
    }

    #[test]
    fn a_pipe_or_a_dangling_link_is_written_through() {
        let folder = with_cave();
        std::fs::create_dir(folder.path("maps")).unwrap();
        symlink("maps/new.json", folder.path("link.json")).unwrap();
        let pipe = folder.path("pipe.json");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let reader = std::thread::spawn(|| std::fs::read(pipe).unwrap());
        folder.run("render a.json -o link.json -o pipe.json");
        assert!(folder.path("pipe.json").metadata().unwrap().file_type().is_fifo());
        assert!(folder.path("link.json").is_symlink());
        assert!(
            [reader.join().unwrap(), folder.read("maps/new.json")]
                .iter()
                .all(|own| *own == folder.read("a.json"))
        );
    }
}

#[test]
fn an_edit_in_place_offers_no_command_to_repeat_it() {
    let folder = Folder::new();
    folder.run("--seed 1 --rooms 3 -o a.json");
    let said = |line| crate::shell::said(&folder.run(line));
    assert!(said("edit a.json --flip -o b.json").contains("Make it again"));
    assert_eq!(said("edit a.json --flip -o a.json"), "Wrote a.json.\n");
}
