//! What a manifest may not say, and what it tells the CEO.

use toolroom_runners::command::Commands;

use super::lines::manifest;
use crate::support::{load, read};

/// Each case is a faulty action, a part of what it is told, and the same action mended.
#[track_caller]
fn assert_mended(cases: &[(&str, &str, &str)]) {
    for (faulty, told, mended) in cases {
        let fault = load(&manifest(faulty)).err().unwrap_or_else(|| panic!("{faulty} was accepted"));
        assert!(format!("{} {}", fault.message, fault.mend).contains(told), "{faulty}: {fault:?}");
        assert_eq!(fault.line, Some(6), "{faulty}");
        assert_eq!(load(&manifest(mended)).err(), None, "{mended}");
    }
}

#[test]
fn argv_is_a_list_of_words() {
    assert_mended(&[
        ("argv: 'wc -l {{path}}'", r#"`[wc, -l, "{{path}}"]`"#, "argv: [wc, -l, '{{path}}']"),
        ("argv: ['wc -l']", "`[wc, -l]`", "argv: ['/opt/my tools/wc', -l]"),
        ("argv: 'ls | wc'", "in a script", "argv: [./count]"),
        ("argv: []", "no program", "argv: [ls]"),
        ("argv: ['']", "no program", "argv: [ls, '']"),
        ("argv: [tail, -n, +5]", "quotes", "argv: [tail, -n, '+5']"),
        ("argv: [sleep, 1.0]", "quotes", "argv: [sleep, 1]"),
        ("argv: [ls, ~]", "quotes", "argv: [ls, '~']"),
        ("argv: [[ls]]", "plain text", "argv: [ls, [-l]]"),
        ("argv: [ls, {if: loud}]", "`if` and `then`", "argv: [ls, {if: '{{loud}}', then: -l}]"),
        ("argv: [ls, {if: lowd, then: -l}]", "`lowd` names no", "argv: [ls, {if: TEAM, then: -l}]"),
        ("argv: [ls, '{{pth}}']", "`pth` names no", "argv: [ls, '{{path}}']"),
        ("argv: [p, ['{{items}}', '{{files}}']]", "both lists", "argv: [p, '{{items}}', '{{files}}']"),
        ("argv: [p], env: {A=B: c}", "name of a variable", "argv: [p], env: {A_B: c}"),
    ]);
}

#[test]
fn an_argument_chooses_no_program_and_no_option() {
    assert_mended(&[
        ("argv: ['{{text}}']", "choose the program", "argv: ['{{tool_folder}}/run', '{{text}}']"),
        ("argv: ['./{{mode}}']", "choose the program", "argv: [./run, '{{mode}}']"),
        ("argv: [/usr/bin/env, '{{text}}']", "that `env` runs", "argv: [/usr/bin/env, ls]"),
        ("argv: [find, -exec, '{{text}}', ;]", "choose the program", "argv: [find, -name, '{{text}}']"),
        ("argv: [p], env: {LD_PRELOAD: '{{path}}'}", "loads", "argv: [p], env: {INPUT_PATH: '{{path}}'}"),
        ("argv: [p, '--{{text}}']", "choose an option", "argv: [p, '--name={{text}}']"),
        ("argv: [p, '-l{{text}}']", "choose an option", "argv: [p, '-n{{count}}', '-{{mode}}']"),
    ]);
}

#[test]
fn an_argument_is_never_part_of_a_script() {
    let code = "run as code";
    assert_mended(&[
        ("argv: [sh, -c, 'wc {{path}}']", code, "argv: [sh, -c, 'wc \"$1\"', sh, '{{path}}']"),
        ("argv: [bash, -eo, pipefail, -c, '{{text}}']", code, "argv: [bash, -eo, pipefail, -c, 'a', '{{text}}']"),
        ("argv: [python3.11, -W, ignore, -c, '{{text}}']", code, "argv: [python3, a.py, -c, '{{text}}']"),
        ("argv: [python3, '{{path}}']", code, "argv: [python3, -m, json.tool, '{{path}}']"),
        (
            "argv: [python3, {if: loud, then: a.py}, '{{path}}']",
            code,
            "argv: [python3, {if: loud, then: -v}, a.py, '{{path}}']",
        ),
        ("argv: [node, '--eval={{text}}']", code, "argv: [node, a.js, '--eval={{text}}']"),
        ("argv: [perl, -ne, a, -e, '{{text}}']", code, "argv: [perl, -ne, a, '{{path}}']"),
        ("argv: [awk, '/{{text}}/']", code, "argv: [awk, -F, ':', '{print}', '{{path}}']"),
        ("argv: [uv, run, python, -c, '{{text}}']", code, "argv: [grep, python, '{{path}}']"),
        ("argv: [bash], stdin: '{{text}}'", code, "argv: [bash, -c, sort], stdin: '{{text}}'"),
    ]);
}

#[test]
fn a_secret_on_the_command_line_is_found_without_a_call() {
    let check = |keys| read::<Commands>(&manifest(keys)).unwrap().check_secrets(&["TOKEN"]).map_err(|fault| fault.line);
    assert_eq!(check("argv: [p, [--key, '{{TOKEN}}']]"), Err(Some(6)));
    assert_eq!(check("argv: [p, '{{TEAM}}'], env: {KEY: '{{TOKEN}}'}"), Ok(()));
}

#[test]
fn a_power_changes_with_what_is_run_and_with_nothing_else() {
    let written = manifest("description: Old., argv: [wc, -l, --, '{{path}}'], env: {A: b}, stdin: c");
    let powers = |yaml: &str| read::<Commands>(yaml).unwrap().powers();
    assert_eq!(powers(&written)[0].words, "can run `wc -l -- {{path}}` (act)");
    for (old, new, changes) in [
        ("Old.", "New.", false),
        ("actions", "\nactions", false),
        ("-l", "-w", true),
        ("A: b", "A: c", true),
        ("stdin: c", "stdin: d", true),
        (", format: workspace-path", "", true),
    ] {
        assert_eq!(powers(&written.replace(old, new)) != powers(&written), changes, "{new}");
    }
}
