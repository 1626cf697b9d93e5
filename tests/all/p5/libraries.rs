//! Other people's libraries: those that we stand in for, and those from npm.

use crate::support::*;

impl Folder {
    fn install(&self, name: &str, manifest: &str, file: &str, code: &str) {
        self.make_folder(&format!("node_modules/{name}/dist"));
        self.write(&format!("node_modules/{name}/package.json"), manifest);
        self.write(&format!("node_modules/{name}/{file}"), code);
    }
}

#[test]
fn a_library_from_a_cdn_is_found_in_node_modules_and_then_travels_in_the_take() {
    let folder = Folder::new();
    folder.write_page(
        &["https://cdn.invalid/npm/heft@2.1.0/dist/heft.min.js"],
        "let heft; function setup() { print(Heft); }",
    );
    let output = folder.command(PROGRAM, "render index.html -o a.png").output().unwrap();
    refused(&output, 1, "npm install heft@2.1.0");
    assert!(!String::from_utf8_lossy(&output.stderr).contains("did you mean"));
    folder.install("heft", r#"{ "version": "3.0.0" }"#, "dist/heft.js", "var Heft = 9;");
    folder.refuses("render index.html -o a.png", 1, "but as version 3.0.0");
    folder.install("heft", r#"{ "version": "2.4.0" }"#, "dist/heft.js", "var Heft = 9;");
    assert_eq!(folder.printed("index.html --frames 1 -o take.toml"), ["9"]);
    std::fs::remove_dir_all(folder.path("node_modules")).unwrap();
    assert_eq!(folder.printed("take.toml"), ["9"]);
}

#[test]
fn a_module_imports_packages_by_name_address_or_map_from_a_folder_above() {
    let folder = Folder::new();
    folder.install("@a/sway", r#"{ "module": "dist/main.js" }"#, "dist/main.js", "export * from './part.js';");
    folder.write("node_modules/@a/sway/dist/part.js", "export const sway = 4;");
    folder.install("heft", r#"{ "main": "dist/heft" }"#, "dist/heft.js", "module.exports = { heft: 5 };");
    folder.make_folder("drift");
    let code = "import { sway } from '@a/sway'; import all from 'mapped';
        import { sway as again } from 'https://cdn.invalid/npm/@a/sway@1/+esm';
        window.setup = () => print(sway, all.heft, again);";
    let map = r#"<script type=importmap>{ "imports": { "mapped": "https://cdn.invalid/npm/heft" } }</script>"#;
    folder.write("drift/index.html", format!("{map}<script type=module>{code}</script>"));
    assert_eq!(folder.printed("drift --frames 1"), ["4 5 4"]);
}

#[test]
#[cfg(unix)]
fn a_package_is_no_way_to_other_files() {
    let folder = Folder::new();
    folder.write("secret.js", "export default 'secret';");
    folder.install("heft", r#"{ "main": "../../secret.js" }"#, "notes.txt", "export default 'secret';");
    std::os::unix::fs::symlink("../../secret.js", folder.path("node_modules/heft/link.js")).unwrap();
    folder.make_folder("drift");
    for address in ["heft", "heft/notes.txt", "heft/link.js", "heft/../../secret.js"] {
        let code = format!("import it from 'https://cdn.invalid/npm/{address}'; window.setup = () => print(it);");
        folder.write("drift/sketch.js", code);
        folder.refuses("render drift -o a.jsonl", 1, "library");
    }
}

#[test]
fn a_root_opens_a_parent_folder_and_no_more() {
    let folder = Folder::new();
    folder.make_folder("year/day1");
    folder.write("secret.txt", "secret");
    folder.write("year/ink.js", "const ink = 7;");
    folder.write("year/words.txt", "found");
    let page = |file: &str| {
        format!(
            "<script src=../ink.js></script><script>function setup() {{ print(ink, loadStrings('{file}')[0]); }}</script>"
        )
    };
    folder.write("year/day1/index.html", page("/words.txt"));
    folder.refuses("render year/day1 -o a.png", 1, "--root");
    assert_eq!(folder.printed("year/day1 --root year --frames 1 -o take.toml"), ["7 found"]);
    assert!(folder.printed("take.toml") == ["7 found"] && folder.text("take.toml").contains("sketch = \"day1\""));
    folder.write("year/day1/index.html", page("../../secret.txt"));
    folder.refuses("render year/day1 --root year -o a.png", 1, "outside the sketch's folder");
    folder.refuses("render year/ink.js --root year/day1 -o a.png", 2, "is not within");
}

#[test]
fn export_libraries_are_known_by_address_or_by_copy_and_never_run() {
    let folder = Folder::new();
    folder.write("mine.js", "throw 1; p5.RendererSVG = 0;");
    for (address, calls) in [
        ("https://unpkg.invalid/p5.js-svg@1.6.0", "createCanvas(9, 9, SVG); save('a.svg');"),
        ("mine.js", "createGraphics(9, 9, SVG);"),
        (
            "lib/p5.plotSvg.js",
            "setSvgResolutionDPI(96); setSVGDocumentSize(1, 2); beginRecordSVG(this, 'a.svg'); endRecordSvg();",
        ),
        ("https://cdn.invalid/npm/p5.capture", "P5Capture.setDefaultOptions({}); P5Capture.getInstance().start();"),
        (
            "CCapture.all.min.js",
            "const own = new CCapture({ format: 'gif' }); own.start(); own.capture(); own.stop(); own.save();",
        ),
    ] {
        folder.write_page(&[address], &format!("function setup() {{ {calls} }}"));
        assert_eq!(folder.warnings("index.html --frames 2"), "", "{address}");
        assert_eq!(folder.warnings("warned.png"), "", "{address}");
    }
}

#[test]
fn a_settings_panels_rows_are_our_controls() {
    let folder = Folder::new();
    for (address, rows) in [
        (
            "lil-gui.umd.js",
            "const gui = new lil.GUI(); gui.addFolder('a').add(all, 'pace').min(0).max(200).onChange(changed);
            gui.add(all, 'kind', { one: 1, two: 2 }); gui.addColor(all, 'ink'); gui.add(all, 'on').name('lit');",
        ),
        (
            "tweakpane.js",
            "const pane = new Tweakpane.Pane(); pane.addBinding(all, 'pace', { min: 0, max: 200 }).on('change', (event) => changed(event.value));
            pane.addBinding(all, 'kind', { options: { one: 1, two: 2 } }); pane.addBinding(all, 'ink'); pane.addBinding(all, 'on', { label: 'lit' });",
        ),
    ] {
        let start = "const all = { pace: 0.5, kind: 1, ink: '#ff0000', on: false }, changed = (value) => print('changed', value);";
        folder.write_page(&[address], &format!("{start} function setup() {{ {rows} print(Object.values(all)); }}"));
        assert_eq!(folder.printed("index.html --frames 1"), [r##"[0.5,1,"#ff0000",false]"##]);
        let printed = folder.printed("index.html --frames 1 -p pace=150 -p kind=two -p color1=blue -p lit=true");
        assert_eq!(printed, [r##"[150,2,"#0000ff",true]"##, "changed 150"], "{address}");
    }
}

#[test]
fn a_hash_is_given_or_follows_the_seed_and_is_kept() {
    let folder = Folder::new();
    folder.write(
        "sketch.js",
        "function setup() { print($fx.hash, fxrand(), tokenData.hash, location.search, getURLParams().n); }",
    );
    let of = |flags: &str| folder.printed(&format!("sketch.js --frames 1 {flags}")).remove(0);
    let words: Vec<String> = of("--seed 1").split(' ').map(String::from).collect();
    assert!(
        (words[0].len(), words[2].len()) == (51, 66)
            && of("--seed 1") == words.join(" ")
            && of("--seed 2") != of("--seed 1")
    );
    let hash = "ooABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
    let given = of(&format!("--hash {hash} --query n=3 -o take.toml"));
    // The number is the first that fxhash's own SDK 4.2 gives for this hash.
    assert_eq!(given, format!("{hash} 0.38426143815740943 {hash} ?fxhash={hash}&n=3 3"));
    assert_eq!(folder.printed("take.toml --seed 9"), [given]);
    // Its older snippet looks at no address.
    let snippet = "var fxhash = 'oo' + Math.random(); function setup() { print(fxhash); }";
    assert_eq!(folder.printed_by(snippet, "--frames 1 --hash ooGiven"), ["ooGiven"]);
    assert!(folder.printed_by(snippet, "--frames 1")[0].starts_with("oo0."));
}

#[test]
fn an_addon_of_the_second_version_has_its_functions_and_hooks() {
    let code = "p5.registerAddon((p5, fn, hooks) => {
            fn.twice = function () { return 2 * this.width; };
            hooks.presetup = async function () { await 0; print('before'); };
            hooks.postdraw = function () { print('after', this.frameCount); };
        });
        function sort() { return 'own'; }
        function setup() { print(twice(), sort()); loadJSON('none.json').catch(() => print('rejected')); } function draw() {}";
    assert_eq!(Folder::new().printed_by(code, "--frames 1 --p5 2"), ["before", "200 own", "rejected", "after 1"]);
}
