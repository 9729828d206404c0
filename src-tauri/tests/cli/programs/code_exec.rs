use serde_json::{Value, json};

use super::{approved, in_workspace, printed};
use crate::support::{Shell, text};

fn trusted() -> Shell {
    let shell = Shell::staffed();
    shell.allow("code_exec", "run");
    shell
}

fn run(shell: &Shell, code: &str) -> Value {
    shell.call("code_exec", "run", json!({ "code": code }))
}

fn set(shell: &Shell, name: &str, value: &str) {
    assert_eq!(shell.pipe(value, &format!("config set code_exec {name}")).status, 0);
}

#[test]
fn approved_code_runs_as_a_script_on_the_workspace() {
    let shell = Shell::staffed();
    shell.json("grant Ada code_exec");
    shell.write(&in_workspace("helper.py"), "WORD = 'é'");
    shell.write(&in_workspace("pickle.py"), "raise SystemExit('an impostor')");
    let code = "import helper, pickle\nclass A: pass\npickle.dumps(A())\nprint(__name__, helper.WORD, open('plan.txt').read())";
    assert_eq!(printed(approved(&shell, "code_exec", "run", json!({ "code": code }))), "__main__ é The plan\n");
}

#[test]
fn an_error_shows_its_own_lines_and_no_others() {
    let shell = trusted();
    let failed = run(&shell, "print('Begun')\nraise KeyError('a')");
    let stderr = "Traceback (most recent call last):\n  File \"<code>\", line 2, in <module>\n    raise KeyError('a')\nKeyError: 'a'\n";
    assert_eq!(failed["data"], json!({ "exit_code": 1, "stdout": "Begun\n", "stderr": stderr }));
    assert!(text(&run(&shell, "print(")["data"]["stderr"]).contains("SyntaxError"));
    assert_eq!(run(&shell, "raise SystemExit(4)")["data"]["exit_code"], 4);
}

#[test]
fn it_is_held_to_its_limits() {
    let shell = trusted();
    shell.write("home/tools/code_exec/tool.yaml", "type: builtin\nsandbox: {memory_mb: 200}");
    let hold = |megabytes| format!("import time\nheld = b'x' * ({megabytes} << 20)\ntime.sleep(1)");
    printed(run(&shell, &hold(20)));
    let greedy = run(&shell, &hold(400));
    assert!(greedy["code"] == "memory_limit" || text(&greedy["data"]["stderr"]).contains("MemoryError"), "{greedy:#}");

    assert_eq!(run(&shell, "print('x' * (9 << 20))")["code"], "output_limit");
    assert_eq!(run(&shell, &"#".repeat(300_000))["code"], "too_large");

    set(&shell, "CPU_SECONDS", "1");
    assert_eq!(run(&shell, "while True: pass")["code"], "cpu_limit");
    printed(run(&shell, "import time; time.sleep(1.5)"));
    set(&shell, "CPU_SECONDS", "soon");
    assert_eq!(run(&shell, "pass")["code"], "needs_setup");
}

#[test]
fn the_ceo_can_block_imports_without_breaking_libraries() {
    let shell = trusted();
    printed(run(&shell, "import os"));
    set(&shell, "BLOCKED_IMPORTS", "os, urllib.request");
    for blocked in
        ["import os", "import os.path", "from os import sep", "__import__('os')", "from urllib import request"]
    {
        let outcome = run(&shell, blocked);
        assert!(text(&outcome["data"]["stderr"]).contains("The CEO has blocked"), "{blocked}: {outcome:#}");
    }
    assert_eq!(printed(run(&shell, "import tempfile\nfrom urllib import parse\nprint(parse.quote(' '))")), "%20\n");
}
