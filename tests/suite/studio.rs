//! The studio's server, over its socket. tests/browser goes through its page.

use crate::shell::Folder;
use base64::Engine;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

struct Studio {
    server: Child,
    address: String,
    folder: Folder,
}

impl Studio {
    fn start() -> Self {
        let (folder, mut line) = (Folder::new(), String::new());
        let mut server =
            folder.process("serve --port 0 --keep kept").stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(server.stderr.take().unwrap()).read_line(&mut line).unwrap();
        Self { server, address: line.split('/').nth(2).unwrap().into(), folder }
    }

    /// Gives the status and the body.
    fn send(&self, head: &str, body: &[u8]) -> (u16, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.address).unwrap(), Vec::new());
        let head = format!("{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
        // A refusal may close the stream before all is sent.
        let _ = stream.write_all(&[head.as_bytes(), body].concat());
        let _ = stream.read_to_end(&mut answer);
        let answer = String::from_utf8(answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn post(&self, path: &str, body: &[u8]) -> (u16, String) {
        self.send(&format!("POST {path} HTTP/1.1\r\nHost: {}", self.address), body)
    }

    fn drop_files(&self, files: &[(&str, &[u8])], replaces: bool) -> (u16, String) {
        let encoded = |bytes| base64::engine::general_purpose::STANDARD.encode(bytes);
        let files: Value = files.iter().map(|&(name, bytes)| (name, encoded(bytes))).collect();
        let request = json!({ "files": files, "replaces": replaces });
        self.post("/api/own/add", request.to_string().as_bytes())
    }

    fn draw(&self, order: &Value) -> Value {
        let (status, body) = self.post("/api/draw", order.to_string().as_bytes());
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

#[test]
fn a_download_is_what_its_command_writes() {
    let studio = Studio::start();
    let order = json!({
        "kind": "dungeon", "style": "classic", "format": "pdf",
        "recipe": { "seed": "it's -7", "rooms": "5", "levels": "2", "title": "Up, down" }, "sheet": { "booklet": "true" },
    });
    let answer = studio.draw(&order);
    studio.folder.run(answer["command"].as_str().unwrap().strip_prefix("cavegen ").unwrap());
    let bytes =
        base64::engine::general_purpose::STANDARD.decode(answer["content"].as_str().unwrap());
    assert!(bytes.unwrap() == studio.folder.read(&studio.folder.names()[0]));
}

#[test]
fn it_opens_a_dungeon_scrawl_drawing() {
    let (status, body) = Studio::start().post("/api/open", &crate::scrawl::keep().file());
    assert!(status == 200 && body.contains("Crypt"), "{body}");
}

#[test]
fn a_players_pdf_holds_only_the_level_on_show() {
    let order = json!({ "format": "pdf", "recipe": { "rooms": "4", "levels": "2" }, "sheet": { "view": "player", "reveal": "1" } });
    let pdf = base64::engine::general_purpose::STANDARD
        .decode(Studio::start().draw(&order)["content"].as_str().unwrap());
    assert_eq!(lopdf::Document::load_mem(&pdf.unwrap()).unwrap().get_pages().len(), 1);
}

#[test]
fn only_its_own_page_on_loopback_is_answered() {
    let studio = Studio::start();
    let (own, port) = (&studio.address, studio.address.strip_prefix("127.0.0.1:").unwrap());
    for (headers, status) in [
        (format!("Host: {own}"), 200),
        (format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}"), 200),
        (format!("Host: example.org:{port}"), 403),
        (format!("Host: localhost.example.org:{port}"), 403),
        ("Host: localhost:1".into(), 403),
        ("Accept: */*".into(), 403),
        (format!("Host: {own}\r\nOrigin: https://example.org"), 403),
        (format!("Host: {own}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("Host: {own}\r\nOrigin: null"), 403),
    ] {
        assert_eq!(
            studio.send(&format!("GET / HTTP/1.1\r\n{headers}"), b"").0,
            status,
            "{headers}"
        );
    }
}

#[test]
fn it_reads_no_file_that_a_request_names() {
    let studio = Studio::start();
    studio.folder.write("own.toml", "extends = \"ink\"");
    studio.folder.write("cells.txt", &"0000\n".repeat(4));
    for path in ["/own.toml", "/../own.toml", "/%2e%2e/own.toml"] {
        assert_eq!(
            studio.send(&format!("GET {path} HTTP/1.1\r\nHost: {}", studio.address), b"").0,
            404
        );
    }
    for (order, cause) in [
        (json!({ "style": "own.toml" }), "not been dropped"),
        (json!({ "recipe": { "inhabitants": "own.toml" } }), "not been dropped"),
        (json!({ "kind": "skirmish", "recipe": { "cells": "cells.txt" } }), "not been dropped"),
    ] {
        let (status, body) = studio.post("/api/draw", order.to_string().as_bytes());
        assert!(status == 400 && body.contains(cause), "{body}");
    }
}

#[test]
fn it_refuses_bad_and_large_requests_and_stays_up() {
    let studio = Studio::start();
    let order = |order: Value| ("/api/draw", order.to_string().into_bytes());
    for ((path, body), cause) in [
        (order(json!({ "recipe": { "rooms": " +5000" } })), "studio's limit of 300"),
        (order(json!({ "recipe": { "rooms": "200", "levels": "2" } })), "studio's limit of 300"),
        (
            order(json!({ "kind": "overworld", "recipe": { "size": "100X2000" } })),
            "studio's limit of 600",
        ),
        (
            order(json!({ "format": "png", "sheet": { "px_per_cell": "900" } })),
            "studio's limit of 140",
        ),
        (order(json!({ "sheet": { "page": "5000x5000mm" } })), "studio's limit of a4"),
        (order(json!({ "recipe": { "rooms": "0" } })), "out of range"),
        (order(json!({ "maps": ["{}"] })), "error"),
        (("/api/draw", b"\xff{".to_vec()), "not understood"),
        (("/api/open", vec![b'#'; 9 << 20]), "limit of 8 MB"),
        (("/api/open", vec![b'#'; (16 << 20) + 1]), "limit of 8 MB"),
    ] {
        let (status, body) = studio.post(path, &body);
        assert!((400..500).contains(&status) && body.contains(cause), "{cause}: {body}");
    }
    assert_eq!(studio.send("NONSENSE", b"").0, 400);
    assert!(studio.draw(&json!({}))["content"].as_str().unwrap().contains("<svg"));
    assert!(
        studio
            .folder
            .refusal(&format!("serve --port {}", &studio.address[10..]))
            .contains("--port")
    );
}

#[test]
fn its_messages_name_its_own_controls_and_limits() {
    let studio = Studio::start();
    let order = |order: Value| ("/api/draw", order.to_string().into_bytes());
    let open = |bytes: &[u8]| ("/api/open", bytes.to_vec());
    for ((path, body), words) in [
        (order(json!({ "recipe": { "rooms": "0" } })), "to 300"),
        (order(json!({ "sheet": { "px-per-cell": "many" } })), "“Px per cell”"),
        (open(include_bytes!("../faults/filler-floor.txt")), "“Legend”"),
        (open(include_bytes!("../faults/secret-half.txt")), "“Way in”"),
        (open(include_bytes!("../faults/low-land.png")), "a PNG picture"),
    ] {
        let (_, body) = studio.post(path, &body);
        assert!(body.contains(words) && !body.contains("--"), "{words}: {body}");
    }
    let filler = include_bytes!("../faults/filler-floor.txt");
    assert_eq!(studio.post("/api/open?legend=o%3Drock", filler).0, 200);
}

#[test]
fn each_sort_of_dropped_file_is_known_for_what_it_is() {
    let studio = Studio::start();
    let built_in = [
        ("style", cavegen::Style::source("parchment").unwrap()),
        ("style", include_str!("../format-1/style.toml")),
        ("inhabitants", cavegen::Inhabitants::source("trolls").unwrap()),
        ("inhabitants", include_str!("../format-1/inhabitants.toml")),
        ("setting", cavegen::Setting::source("folk").unwrap()),
        ("setting", "extends = \"Bronze\""),
        ("patterns", include_str!("../format-1/patterns.toml")),
        ("rules", include_str!("../format-1/rules.toml")),
        ("language", cavegen::Language::source("de").unwrap()),
    ];
    for (option, text) in built_in {
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let answer = studio.drop_files(&[("Mine.TOML", saved.as_bytes())], true);
        assert_eq!(answer, (200, json!({ option: "Mine.TOML" }).to_string()));
    }
    for (name, text, cause) in [
        ("a.toml", "extends = \"ink\"\n[pallete]\nink = 1", "a.toml:2"),
        ("a.toml", "extends = \"b.toml\"", "b.toml"),
        ("a.toml", "extends = \"b.toml\"", "too, or give the name of a built-in"),
        ("a.toml", "extends = \"flok\"\n[words]\ntown = [\"A\"]", "`folk`"),
        ("a.toml", "extend = \"folk\"\n[words]\ntown = [\"A\"]", "`extends`"),
        ("a.toml.txt", "extends = \"ink\"\n[pallete]\nink = 1", "a.toml.txt:2"),
        ("a.toml", "[package]", "no style, setting"),
        ("a.toml", "", "no style, setting"),
        ("a.ttf", "text", "not a font"),
        ("../a.toml", "extends = \"ink\"", "slash"),
        ("mine.toml", "extends = \"ink\"", "another file called"),
    ] {
        let (status, body) = studio.drop_files(&[(name, text.as_bytes())], false);
        assert!(status == 400 && body.contains(cause), "{text}: {body}");
    }
    let form: Value = serde_json::from_str(&studio.post("/api/form", b"").1).unwrap();
    assert_eq!(form["own"].as_object().unwrap().keys().collect::<Vec<_>>(), ["Mine.TOML"]);
}

#[test]
fn dropped_files_draw_what_the_command_draws_from_them() {
    let studio = Studio::start();
    let files: [(&str, &[u8]); 5] = [
        ("mine.toml", b"extends = \"base.toml\"\n[fonts]\ntitle = \"hand.ttf\""),
        ("base.toml", b"extends = \"sketch\""),
        ("hand.ttf", include_bytes!("../../fonts/AlegreyaSans_700Bold.ttf")),
        ("folk.toml", include_bytes!("../format-1/inhabitants.toml")),
        ("world.toml", b"extends = \"folk\""),
    ];
    files.iter().for_each(|(name, bytes)| std::fs::write(studio.folder.path(name), bytes).unwrap());
    let chosen: Value = serde_json::from_str(&studio.drop_files(&files, true).1).unwrap();
    assert_eq!(
        chosen,
        json!({ "style": "mine.toml", "inhabitants": "folk.toml", "setting": "world.toml" })
    );
    let recipe = json!({ "rooms": "5", "inhabitants": "folk.toml", "setting": "world.toml" });
    let answer = studio.draw(&json!({ "style": "mine.toml", "recipe": recipe }));
    let line = answer["command"].as_str().unwrap().strip_prefix("cavegen ").unwrap();
    studio.folder.run(&format!("{line} --seed 0"));
    assert!(answer["content"] == studio.folder.text(answer["name"].as_str().unwrap()));

    let map = json!({ "address": "", "maps": answer["maps"] });
    let change = json!({ "change": { "change": "stock", "inhabitants": "folk.toml" } });
    let action = json!({ "make": { "name": "Furnish", "alteration": change } });
    let step = json!({ "id": "1", "map": map, "address": "", "action": action, "order": {} });
    let (status, body) = studio.post("/api/kept/step", step.to_string().as_bytes());
    assert_eq!(status, 200, "{body}");
}

#[test]
fn a_stored_record_keeps_its_drafts_and_its_steps_to_undo() {
    let studio = Studio::start();
    let (first, changed) =
        (include_str!("../format-1/edited.json"), include_str!("../format-1/cave.json"));
    std::fs::create_dir_all(studio.folder.path("kept/0a1b")).unwrap();
    studio.folder.write("kept/0a1b/record.json", include_str!("../format-1/kept-record.json"));
    studio.folder.write("kept/0a1b/level-1.json", first);
    studio.folder.write("kept/0a1b/change-1.json", changed);
    let ask = |route: &str, body: Value| -> Value {
        let (status, answer) =
            studio.post(&format!("/api/kept/{route}"), body.to_string().as_bytes());
        assert_eq!(status, 200, "{answer}");
        answer.parse().unwrap()
    };
    let map_of = |kept: &Value| kept["maps"][0].as_str().unwrap().parse::<Value>().unwrap();
    let mut kept = ask("read", json!({"id": "0a1b"}));
    assert_eq!(map_of(&kept)["features"][0]["name"], "From before");
    for expected in [changed, first] {
        let undo = json!({"id": "0a1b", "address": "", "updated": kept["summary"]["updated"], "action": {"travel": "undo"}, "order": {}});
        kept = ask("step", undo)["kept"].take();
        assert!(map_of(&kept) == expected.parse::<Value>().unwrap());
    }
}
