//! Finds the manual's Rust blocks, so that a new page is tested without being listed anywhere.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../../README.md\ncargo::rerun-if-changed=../../docs");
    let root = Path::new("../..").canonicalize()?;
    let mut pages = vec![root.join("README.md")];
    for entry in root.join("docs").read_dir()? {
        pages.push(entry?.path());
    }
    let mut modules = String::new();
    for page in pages.iter().filter(|page| page.extension() == Some("md".as_ref())) {
        let name = page.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        let text = fs::read_to_string(page)?;
        let mut lines = (1..).zip(text.lines());
        while let Some((number, fence)) = lines.find(|(_, line)| line.trim().starts_with("```rust"))
        {
            let block =
                lines.by_ref().map(|(_, line)| line).take_while(|&line| line.trim() != "```");
            let code = block.collect::<Vec<_>>().join("\n");
            let test = format!(
                "{}\nstd::env::set_current_dir({root:?})?;\n{code}\n\
                 Ok::<(), Box<dyn std::error::Error>>(())\n```",
                fence.trim()
            );
            modules += &format!("#[doc = {test:?}]\nmod {name}_line_{number} {{}}\n");
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("snippets.rs"), modules)?)
}
