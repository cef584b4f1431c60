#!/usr/bin/env python3
"""Prints a Rust module that uses every public item of the library, with its exact signature.

Run it in a checkout of a release. It reads the signatures from the pages of `cargo doc`.
"""

import html
import json
import re
import subprocess
from pathlib import Path

# Rustdoc lists these, but stable Rust cannot name them.
UNSTABLE_TRAITS = re.compile("Freeze|StructuralPartialEq|UnsafeUnpin")
PRELUDE = {"clone", "cmp", "convert", "default", "iter", "marker", "ops", "option", "string", "vec"}


def cargo(*arguments):
    return subprocess.check_output(["cargo", *arguments, "--quiet", "--locked", "--no-deps"])


def code_of(markup):
    """The text of a signature, with a path for each name that the prelude lacks."""

    def path(link):
        crate, *modules, name = link[1].split("::")
        if crate == "gridwright":
            return "::".join([*modules, name])
        return name if modules[0] in PRELUDE else f"std::{modules[0]}::{name}"

    markup = re.sub(r'<a [^>]*title="(?:struct|enum|trait|type) ([\w:]+)">\w+</a>', path, markup)
    text = html.unescape(re.sub("<[^>]+>", "", markup.replace("<div", " <div")))
    text = " ".join(text.replace("ⓘ", "").split())
    return text.replace("( ", "(").replace(", )", ")").rstrip(",")


def forward(signature, owner, generics="", this=""):
    """A function of this signature, which calls the library's."""
    const, name, own, rest = re.match(r"pub (const )?fn (\w+)(?:<(.*?)>)?(.*)", signature).groups()
    parameters, arrow, result = rest.partition(") -> ")
    generics = [generics, own]
    if re.match(r"\(&(mut )?self", parameters):
        # What is elided in a method's result borrows from `self`.
        result = re.sub("&(?!')", "&'s ", result).replace("'_", "'s")
        if "'s" in re.findall(r"'\w+", result):
            parameters, generics = parameters.replace("&", "&'s ", 1), ["'s", *generics]
    parameters = re.sub(r"^\((.*?)\bself\b", r"(this: \1Self", parameters)
    arguments = ", ".join(re.findall(r"\b([a-z_]\w*): ", parameters))
    generics = ", ".join(filter(None, generics))
    head = f"{const or ''}fn {name}{generics and f'<{generics}>'}{parameters}{arrow}{result}"
    return re.sub(r"\bSelf\b", this, f"{head} {{ {owner}{name}({arguments}) }}")


def constructor(name, path, fields, result):
    names = ", ".join(re.findall(r"(\w+): ", fields))
    return f"fn make_{name.lower()}({fields}) -> {result} {{ {path} {{ {names} }} }}"


def uses_of_declaration(declaration, path):
    if declaration.startswith(("pub fn", "pub const fn")):
        yield forward(declaration, path.removesuffix(path.split("::")[-1]))
    elif alias := re.match(r"pub type \w+(<.*?>)? = (.*);", declaration):
        generics = re.sub(r" = [\w:]+", "", alias[1] or "")
        yield f"fn alias{generics}(this: {path}{generics}) -> {alias[2]} {{ this }}"
    elif enum := re.search(r"pub enum \w+ \{(.*)\}", declaration):
        patterns = []
        for name, fields, members in re.findall(r"(\w+)(?: \{ (.*?), \}|\((.*?)\))?,", enum[1]):
            patterns.append(f"{path}::{name}{' { .. }' if fields or members else ''}")
            if fields:
                yield constructor(name, f"{path}::{name}", fields, path)
            elif members:
                yield f"const _: fn({members}) -> {path} = {path}::{name};"
        rest = ", _ => ()" if "non_exhaustive" in declaration else ""
        yield f"fn variants(this: {path}) {{ match this {{ {' | '.join(patterns)} => (){rest} }} }}"
    elif struct := re.fullmatch(r"pub struct \w+ \{ (pub .*), \}", declaration):
        yield constructor("struct", path, struct[1].replace("pub ", ""), path)
    elif not re.fullmatch(r"pub struct [^{(]*[{(] ?/\* private fields \*/ ?(\}|\);)", declaration):
        raise SystemExit(f"this script cannot freeze `{declaration}` yet")


def uses_of_impls(page, path):
    bounds = {}
    for header in map(code_of, re.findall(r'class="code-header">(.*?)</h[34]>', page, re.DOTALL)):
        if impl := re.fullmatch(r"impl(?:<(.*?)>)? (?:(.*) for )?(.*?)( where .*)?", header):
            generics, trait, this, where = impl.groups("")
            if trait and not trait.startswith("!") and not UNSTABLE_TRAITS.search(trait):
                traits = bounds.setdefault((generics and f"<{generics}>", this, where), [])
                traits.append(trait)
        elif header.startswith("type "):
            traits[-1] += f"<{header.removeprefix('type ')}>"
        elif const := re.match(r"pub const (\w+): (.*?)( = |$)", header):
            yield f"const _: {const[2].replace('Self', path)} = {path}::{const[1]};"
        elif header.startswith("pub "):
            yield forward(header, f"{path}::", generics, this)
    for number, ((generics, this, where), traits) in enumerate(bounds.items()):
        traits = " + ".join(traits)
        yield f"fn traits_{number}{generics}(this: {this}) -> impl {traits}{where} {{ this }}"


def uses(folder, features):
    """Each use of the library with these features, as an item's path and a line of Rust."""
    cargo("doc", "--package=gridwright", "--no-default-features", f"--features={features}")
    for link in re.findall(r'<li><a href="([^"#]+)">', (folder / "all.html").read_text()):
        path = re.sub(r"\w+\.(\w+)\.html", r"\1", link).replace("/", "::")
        page = (folder / link).read_text().split('id="blanket-implementations"')[0]
        declaration = code_of(re.search('class="rust item-decl">(.*?)</pre>', page, re.DOTALL)[1])
        for line in [*uses_of_declaration(declaration, path), *uses_of_impls(page, path)]:
            yield path, line


def main():
    workspace = json.loads(cargo("metadata", "--format-version=1"))
    library = next(package for package in workspace["packages"] if package["name"] == "gridwright")
    folder = Path(workspace["target_directory"], "doc/gridwright")
    by_feature = {feature: list(uses(folder, feature)) for feature in ["", *library["features"]]}
    modules = {}
    for path, line in dict.fromkeys(use for found in by_feature.values() for use in found):
        features = [feature for feature, found in by_feature.items() if (path, line) in found]
        if "" not in features:
            features = ", ".join(f'feature = "{feature}"' for feature in features)
            line = f"#[cfg(any({features}))]\n    {line}"
        modules.setdefault(path, []).append(f"    {line}\n")
    print(f"//! The API of {library['version']}, written by scripts/freeze-api.py. Never edit it.")
    for path, lines in sorted(modules.items()):
        name = path.replace("::", "_").lower()
        print(f"\nmod uses_{name} {{\n    use gridwright::*;\n{''.join(lines)}}}")


if __name__ == "__main__":
    main()
