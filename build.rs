//! Turns the data that every run needs into tables, so that no run has to parse it.

use std::error::Error;
use std::path::Path;
use std::{env, fs};
use toml::{Table, Value};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// In the order that a legend lists them.
const SYMBOLS: [&str; 6] = ["props", "fixtures", "symbols", "atlas", "battle", "wayside"];
const PHRASES: [&str; 3] = ["key", "titles", "world"];
/// Files whose tables are roles, and the role that those fall under.
const FAMILIES: [(&str, &str); 2] = [("biomes", "biome"), ("countries", "region")];

fn main() -> Result<()> {
    let mut symbols = Vec::new();
    for file in SYMBOLS {
        symbols.extend(rows(file, symbol)?);
    }
    write("symbols", &symbols)?;
    for file in PHRASES {
        write(file, &rows(file, phrases)?)?;
    }
    for (file, family) in FAMILIES {
        let tables = read(file)?.into_iter().filter(|(_, value)| value.is_table());
        write(file, &tables.map(|(name, _)| format!("\"{family}.{name}\"")).collect::<Vec<_>>())?;
    }
    fix_address();
    Ok(())
}

/// Links the command at a fixed address on Linux. Otherwise each run first patches some 17,000
/// pointers. Its stack, heap and libraries still lie at random.
fn fix_address() {
    let has = |key, value| env::var(key).is_ok_and(|all| all.split(',').any(|one| one == value));
    if has("CARGO_CFG_TARGET_OS", "linux")
        && has("CARGO_CFG_TARGET_ENV", "gnu")
        && !has("CARGO_CFG_TARGET_FEATURE", "crt-static")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}

fn read(file: &str) -> Result<Table> {
    let path = format!("data/{file}.toml");
    println!("cargo::rerun-if-changed={path}");
    Ok(fs::read_to_string(path)?.parse()?)
}

fn write(name: &str, rows: &[String]) -> Result<()> {
    let path = Path::new(&env::var("OUT_DIR")?).join(format!("{name}.rs"));
    Ok(fs::write(path, format!("&[{}]", rows.join(",\n")))?)
}

fn rows(file: &str, row: fn(&str, Value) -> Option<String>) -> Result<Vec<String>> {
    let row = |(name, value): (String, Value)| {
        Ok(row(&name, value)
            .ok_or(format!("data/{file}.toml: `{name}` has a wrong key or value"))?)
    };
    read(file)?.into_iter().map(row).collect()
}

/// A list's name, and its phrases on a line each.
fn phrases(name: &str, list: Value) -> Option<String> {
    let list: Vec<String> = match list {
        Value::String(only) => vec![only],
        list => list.try_into().ok()?,
    };
    Some(format!("({name:?}, {:?})", list.join("\n")))
}

/// One `Written` of src/symbol.rs.
fn symbol(name: &str, keys: Value) -> Option<String> {
    let Value::Table(mut keys) = keys else { return None };
    let mut take = |key: &str, default: Value| keys.remove(key).unwrap_or(default);
    let number = |value: Value, most: f64| {
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
        number.filter(|number| (0.0..=most).contains(number))
    };
    let variants: Vec<Vec<String>> = take("draw", false.into()).try_into().ok()?;
    let variants: Vec<String> = variants.iter().map(|parts| parts.join("|")).collect();
    let (family, legend) = (take("family", "prop".into()), take("legend", "".into()));
    let (family, legend) = (family.as_str()?, legend.as_str()?);
    let role = (!legend.is_empty()).then(|| format!("{family}.{name}"));
    let row = format!(
        "Written {{ name: {name:?}, role: {role:?}, legend: {legend:?}, radius: {:?}, stands: {:?}, \
         is_upright: {}, is_hidden: {}, light: {:?}, drawing: {:?} }}",
        number(take("radius", 0.5.into()), 5.0)?,
        take("stands", "wall".into()).as_str()?,
        take("upright", false.into()).as_bool()?,
        take("hidden", false.into()).as_bool()?,
        number(take("light", 0.into()), 50.0)?,
        variants.join(";"),
    );
    keys.is_empty().then_some(row)
}
