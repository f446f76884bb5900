//! The command line, as users type it.

use crate::shell::{Folder, said};

#[test]
fn the_printed_command_makes_the_same_file() {
    let folder = Folder::new();
    let message = said(&folder.run(
        "--style ink --title=\"-It's $(here); \\\"now\\\"\" --page 400x250mm -o 'my cave.SVG'",
    ));
    assert_eq!(message.lines().count(), 1, "{message}");
    let first = folder.read("my cave.SVG");
    folder.write("my cave.SVG", "");
    folder.run(message.split_once("cavegen ").unwrap().1);
    assert!(folder.read("my cave.SVG") == first);
}

#[test]
fn the_printed_command_is_quoted_for_the_users_shell() {
    let folder = Folder::new();
    let printed = |title: &str, is_powershell: bool| {
        let mut command = folder.process("--rooms 1 -o a.json");
        command.args(["--title", title]).envs(is_powershell.then_some(("PSModulePath", "modules")));
        let message = said(&command.output().unwrap());
        message.split_once("--title ").unwrap().1.split_once(" -o ").unwrap().0.to_owned()
    };
    for is_powershell in [false, true] {
        assert_eq!(printed("Orla’s Hole, or Tam's", is_powershell), "\"Orla’s Hole, or Tam's\"");
    }
    assert_eq!(printed("Orla’s $5 'Hole'", true), "'Orla’’s $5 ''Hole'''");
    assert_eq!(cavegen::Shell::Cmd.join(["5% \"off\" in\\"]), r#""5"^%" ""off"" in\\""#);

    let mut world: serde_json::Value = include_str!("../format-1/overworld.json").parse().unwrap();
    let mut sites = world["features"].as_array_mut().unwrap().iter_mut();
    sites.find(|one| one["command"].is_string()).unwrap()["command"] =
        "cavegen --title 'Tam’s Pot'".into();
    folder.write("world.json", &world.to_string());
    folder.run("render world.json -o world.md");
    assert!(folder.text("world.md").contains("cavegen --title \"Tam’s Pot\""));
}

#[test]
fn a_booklet_leaves_the_other_outputs_their_key() {
    let folder = Folder::new();
    folder.run("--seed 1 --booklet -o b.pdf -o b.svg");
    folder.run("--seed 1 -o alone.svg");
    assert!(folder.read("b.svg") == folder.read("alone.svg"));
}

#[test]
fn render_gives_the_bytes_of_the_original_run() {
    let folder = Folder::new();
    folder.run(
        "cave --seed 3 --scale 5ft --title Mine --page a5 --dpi 50 -o a.svg -o a.png -o a.json",
    );
    for saved in ["a.svg", "a.json"] {
        folder.run(&format!("render {saved} --page a5 --dpi 50 -o b.svg -o b.png -o b.json"));
        for extension in ["svg", "png", "json"] {
            assert!(
                folder.read(&format!("a.{extension}")) == folder.read(&format!("b.{extension}"))
            );
        }
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let folder = Folder::new();
    for format in crate::support::formats_for_rooms() {
        let [one, two, seven] = ["1", "2", "7"].map(|threads| {
            let mut command = folder.command(&format!(
                "--seed 5 --rooms 3 --style painted --px-per-cell 20 -o - --format {format}"
            ));
            command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
        });
        assert!(!one.is_empty() && one == two && one == seven, "{format}");
    }
}

#[test]
fn levels_are_numbered_files_or_one_pdf() {
    let folder = Folder::new();
    let message = said(&folder.run("dungeon --rooms 4 --levels 2 -o d.json -o d.pdf"));
    assert_eq!(folder.names(), ["d-1.json", "d-2.json", "d.pdf"]);
    assert!(message.ends_with("--levels 2 -o d.json -o d.pdf\n"), "{message}");
}

#[test]
fn render_takes_a_foreign_file_and_repeats_its_options() {
    let folder = Folder::new();
    folder.write("grid.txt", "XXXXX\nX.k.X\nX...X\nXXXXX");
    let message = said(&folder.run("render grid.txt --legend X=rock --walls rough -o a.svg"));
    assert!(
        message.contains("`k` (line 2)") && message.contains("--walls rough --legend"),
        "{message}"
    );
}

#[test]
fn without_an_output_the_title_names_a_new_file() {
    let folder = Folder::new();
    folder.write("orlas-hole.svg", "mine");
    assert_eq!(said(&folder.run("--title \"../Orla's Hole\" --quiet")), "");
    assert_eq!(folder.names(), ["orlas-hole-2.svg", "orlas-hole.svg"]);
    assert_eq!(folder.read("orlas-hole.svg"), b"mine");
}

#[test]
fn a_title_never_names_a_device_of_windows() {
    let folder = Folder::new();
    for title in ["Con", "NUL.", "com1", "Lpt²", "Con Cave", "Como"] {
        folder.run(&format!("--rooms 2 --title \"{title}\" --format json"));
    }
    let stems = ["com1-map", "como", "con-cave", "con-map", "lpt²-map", "nul-map"];
    assert_eq!(folder.names(), stems.map(|stem| format!("{stem}.json")));
}

#[test]
fn the_report_is_one_json_object() {
    let output = Folder::new().run("--rooms 9 --loops 2 --entrances 2 --report -o a.json");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!([&report["rooms"], &report["loops"], &report["entrances"]], [9, 2, 2]);
}

#[test]
fn a_world_leads_to_its_dungeons() {
    let folder = Folder::new();
    folder.run("overworld --seed 3 -o world.md");
    let gazetteer = String::from_utf8(folder.read("world.md")).unwrap();
    let sites: Vec<&str> = gazetteer.split("\n### ").skip(1).collect();
    assert!(sites.len() >= 4);
    for site in sites {
        let command = site.lines().find_map(|line| line.strip_prefix("    cavegen ")).unwrap();
        let report = folder.run(&format!("{command} --report -o site.json")).stdout;
        let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
        assert!(site.lines().next().unwrap().contains(report["title"].as_str().unwrap()));
        assert_eq!(report["kind"] == "cave", site.contains("Cave, "));
    }
}

#[test]
fn bad_input_gets_a_clear_error_and_loses_nothing() {
    let folder = Folder::new();
    folder.write("old.svg", "precious");
    folder.write("cut.json", "{\"format\": \"cavegen\",\n\"version\": 1, \"kind\"");
    folder.write("new.json", "{\"format\": \"cavegen\", \"version\": 99}");
    let before = folder.names();
    let cases = [
        ("--rooms 0", 2, "from 1 to 5000"),
        ("--rooms 5001", 2, "from 1 to 5000"),
        ("--rooms -3", 2, "--rooms: `-3` is not a whole number"),
        ("--rooms 4 --loops 9", 2, "4 rooms can hold 2"),
        ("--ruin 0.5", 2, "only for dungeon"),
        ("--nations 3", 2, "--nations is only for overworld"),
        ("--analysis", 2, "only for lanes"),
        ("lanes --camps 11", 2, "from 0 to 10"),
        ("lanes --population 2000 --generations 101", 2, "limit of 200000"),
        ("lanes --seed 1 --population 4 --generations 0 -o old.svg", 1, "no candidate met"),
        ("--show height", 2, "only for overworld"),
        ("overworld --rooms 5", 2, "only for cave and dungeon"),
        ("overworld --size 2001x10", 2, "from 8 to 2000"),
        ("overworld --size big", 2, "like 180x120"),
        ("overworld --land iland", 2, "did you mean `islands`?"),
        ("overworld --size 8 --nations 60", 1, "fewer --nations"),
        ("overworld --from gone.png", 1, "cannot read gone.png"),
        ("overworld --size 9 --grid-span 2", 2, "add --grid hex"),
        ("overworld --size 9 --reveal 1", 2, "only for cave and dungeon"),
        ("overworld --size 9 -o a.dd2vtt", 2, "--px-per-cell"),
        ("overworld --cell 100mm -o a.pdf", 2, "limit of 1000"),
        ("dungeon --ruin 2", 2, "from 0 to 1"),
        ("--levels 21", 2, "from 1 to 20"),
        ("--rooms 2 --levels 2 -o - --format svg", 2, "several files"),
        ("render cut.json --legend x=flor", 2, "did you mean `floor`?"),
        ("--roughness NaN", 2, "from 0 to 1"),
        ("--layout waren", 2, "did you mean `warren`?"),
        ("--style inc", 2, "did you mean `ink`?"),
        ("--style gone.toml", 1, "cannot read gone.toml"),
        ("--scale 5", 2, "such as 5ft"),
        ("--page 3x3mm", 2, "from 80 to 5000 mm"),
        ("--cell 1", 2, "such as 1in"),
        ("--cell 100mm --page 90x90mm -o a.pdf", 2, "larger than the page"),
        ("--grid hexes", 2, "did you mean `hex`?"),
        ("--booklet", 2, "add -o booklet.pdf"),
        ("--booklet --view player -o a.pdf", 2, "holds the GM's secrets"),
        ("--px-per-cell 900 -o a.dd2vtt", 2, "use --px-per-cell"),
        ("--reveal 4-2", 2, "like 1-4,7"),
        ("--inhabitants trols", 2, "did you mean `trolls`?"),
        ("--title 'a\u{7}b'", 2, "control character U+0007"),
        ("--dpi 100000 -o a.png", 2, "from 10 to 2400"),
        ("--dpi 2400 --page a0 -o a.png", 2, "300 megapixels"),
        ("-o a.gif", 2, ".svg .png"),
        ("--transparent -o a.jpg", 2, "write a PNG"),
        ("--px-per-cell 19 -o a.zip", 2, "--px-per-cell 100"),
        ("-o -", 2, "--format"),
        ("-o gone/a.svg", 1, "there is no folder gone"),
        ("render cut.json", 1, "cut.json:2: the map is damaged"),
        ("render new.json", 1, "newer cavegen"),
        ("render gone.json", 1, "cannot read gone.json"),
    ];
    for (line, code, message) in cases {
        let output = folder.command(&format!("{line} -o old.svg")).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{line}: {}", said(&output));
        assert!(said(&output).contains(message), "{line}: {}", said(&output));
        assert_eq!(
            (folder.read("old.svg"), folder.names()),
            (b"precious".to_vec(), before.clone()),
            "{line}"
        );
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_cavegen"));
    let command =
        command.args(["-q", "-o", "-", "--format", "svg"]).stdout(std::process::Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}

#[test]
fn settings_are_listed_printed_and_taken_from_files() {
    let folder = Folder::new();
    let printed = |arguments: &str| String::from_utf8(folder.run(arguments).stdout).unwrap();
    assert!(printed("settings").starts_with("bronze ") && printed("settings").contains("\nfolk "));
    assert_eq!(printed("inhabitants --setting folk").lines().count(), 7);
    assert_ne!(printed("inhabitants cult --setting Folk"), printed("inhabitants cult"));
    folder.write("own.toml", crate::settings::GERMAN);
    let message = said(&folder.run("--seed 1 --inhabitants wichtel --setting own.toml -o a.md"));
    assert!(message.contains("--setting own.toml") && folder.text("a.md").contains("Wichtel"));
}

#[test]
fn a_translated_sheet_leaves_a_briefs_empty_rooms_empty() {
    let folder = Folder::new();
    folder.write("a.md", "# Bau\n## 1. Tor\nDunkel.\n\nExits: the outside; 2\n## 2. Halle\n");
    for (language, is_stocked) in [("English", true), ("de", false)] {
        folder.run(&format!("--seed 1 --from a.md --language {language} -o a.json"));
        assert_eq!(folder.text("a.json").contains("\"aloud\""), is_stocked);
    }
}
