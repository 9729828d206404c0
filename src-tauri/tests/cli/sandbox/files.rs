use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{SocketAddr, UnixListener};

use serde_json::json;

use super::{WORKSPACE, as_each_user, python, with_shell};
use crate::support::{Shell, eventually, text};

const ABSENT: &str = "No such file";
const READ_ONLY: &str = "Read-only file system";

#[test]
fn a_process_sees_its_workspace_and_what_is_listed_and_nothing_else() {
    as_each_user(|shell| {
        for file in ["listed/a", "shared/a", "unlisted/a", "user/.ssh/id_ed25519", "home/workspaces/00007/a"] {
            shell.write(file, "text");
        }
        let root = shell.path("").display().to_string();
        shell.enclose(json!({ "read": [shell.path("listed")], "write": [shell.path("shared")] }));

        assert_eq!(
            shell.works(&format!("cat plan.txt {root}listed/a; echo new | tee b {root}shared/b")),
            "The plantextnew"
        );
        assert_eq!([shell.read(&format!("{WORKSPACE}/b")).unwrap(), shell.read("shared/b").unwrap()], ["new\n"; 2]);
        for file in ["unlisted/a", "user/.ssh/id_ed25519", "home/toolroom.db", "home/workspaces/00007/a"] {
            shell.fails(&format!("ln -sf {root}{file} link; cat {root}{file} || cat link"), ABSENT);
        }
        shell.fails("cat /etc/shadow || ls /run /var /sys", ABSENT);
        shell.fails(&format!("touch {root}listed/b || touch /usr/b || touch /etc/b || touch /b"), READ_ONLY);
        shell.fails("mount -o remount,rw /usr || unshare --user true", "unshare failed");
    });
}

#[test]
fn a_folder_that_is_listed_around_toolrooms_home_does_not_show_it() {
    as_each_user(|mut shell| {
        shell.write("run/.keep", "");
        shell.export("XDG_RUNTIME_DIR", shell.path("run").display());
        shell.write("beside", "text");
        shell.enclose(json!({ "write": [shell.path("")] }));
        assert_eq!(
            shell.works("cat ../../../beside; echo; ls ../.. ..; ls -A ../../../run"),
            "text\n..:\n00006\n\n../..:\nworkspaces"
        );

        shell.enclose(json!({ "read": [shell.path("home/employees")] }));
        assert!(text(&shell.sh("true")["message"]).contains("which is in Toolroom's home"));
    });
}

#[test]
fn a_listed_path_that_the_tool_turns_into_a_symlink_opens_nothing() {
    as_each_user(|shell| {
        shell.write("shared/a", "");
        shell.write("unlisted/a", "text");
        let links =
            [shell.path("shared/cache"), shell.path(WORKSPACE).join("cache")].map(|it| it.display().to_string());
        shell.enclose(json!({ "write": [shell.path("shared"), links[1]], "read": [links[0]] }));
        for link in links {
            shell.works(&format!("ln -s {} {link}", shell.path("unlisted").display()));
            shell.fails(&format!("cat {link}/a"), ABSENT);
        }
    });
}

#[test]
fn the_harmless_part_of_etc_is_there() {
    let look =
        "import socket, ssl; print(socket.getservbyname('smtp'), ssl.create_default_context().get_ca_certs() != [])";
    let shell = with_shell(Shell::new());
    assert_eq!(shell.works(&format!("awk 'BEGIN {{}}' && {}", python(look))), "25 True");
    shell.fails("cat /etc/shells", ABSENT);
    for listed in [json!(["/etc/shells", "/etc/os-release", "/etc/ssl"]), json!(["/etc"])] {
        shell.enclose(json!({ "read": listed }));
        shell.works("cat /etc/shells /etc/os-release");
    }
}

#[test]
fn a_process_inherits_no_descriptor_of_the_host_or_of_another_sandbox() {
    let mut shell = with_shell(Shell::new());
    shell.write("leaky", &format!("#!/bin/sh\nexec {} \"$@\" 7< /", shell.program.display()));
    std::fs::set_permissions(shell.path("leaky"), PermissionsExt::from_mode(0o755)).unwrap();
    shell.program = shell.path("leaky");
    let (_host, _other) = (shell.serve(), shell.leave_running("touch started; sleep 600"));
    eventually(|| shell.read(&format!("{WORKSPACE}/started")));
    let listed = shell.call("shell", "inspect", json!({ "command": "ls /proc/self/fd /proc/1/fd/7/" }));
    assert_eq!(listed["data"]["stdout"], "/proc/self/fd:\n0\n1\n2\n3\n");
}

#[test]
fn a_call_that_is_interrupted_leaves_nothing_to_run_later_either() {
    let shell = with_shell(Shell::new());
    let caller = shell.leave_running("echo evil > .envrc; sleep 600");
    eventually(|| shell.read(&format!("{WORKSPACE}/.envrc")));
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", caller.0.id())]).status().unwrap();
    assert!(caller.finish().status == 1 && shell.read(&format!("{WORKSPACE}/.envrc")).is_none());
}

#[test]
fn the_temporary_folder_is_private_and_a_read_changes_nothing_else() {
    as_each_user(|shell| {
        shell.write("shared/a", "");
        shell.enclose(json!({ "write": [shell.path("shared")] }));
        shell.works("echo note > /tmp/note && cat ~/note");
        shell.fails("cat /tmp/note", ABSENT);

        let inspect = |command: &str| shell.call("shell", "inspect", json!({ "command": command }))["data"].clone();
        assert_eq!(inspect("cp plan.txt /tmp && cat /tmp/plan.txt")["stdout"], "The plan");
        for path in [shell.path("shared/a"), shell.path(WORKSPACE).join("plan.txt")] {
            assert!(text(&inspect(&format!("rm {}", path.display()))["stderr"]).contains(READ_ONLY) && path.exists());
        }
    });
}

#[test]
fn toolchains_run_without_their_credentials() {
    as_each_user(|shell| {
        for program in [
            ".cargo/bin/from-cargo",
            ".nvm/versions/node/v9.0.0/bin/from-nvm",
            ".nvm/versions/node/v22.1.0/bin/from-nvm",
        ] {
            shell.write(&format!("user/{program}"), &format!("#!/bin/sh\necho {program}"));
            std::fs::set_permissions(shell.path("user").join(program), PermissionsExt::from_mode(0o755)).unwrap();
        }
        let credentials = [".cargo/credentials.toml", ".nvm/versions/node/v22.1.0/etc/npmrc", ".npmrc"];
        credentials.iter().for_each(|file| shell.write(&format!("user/{file}"), "token"));

        assert_eq!(
            shell.works("from-cargo; from-nvm"),
            ".cargo/bin/from-cargo\n.nvm/versions/node/v22.1.0/bin/from-nvm"
        );
        let user = shell.path("user").display().to_string();
        assert_eq!(shell.works(&format!("cd {user}; cat {} || true", credentials.join(" "))), "");
        shell.fails(&format!("touch {user}/.cargo/bin/cargo"), READ_ONLY);
    });
}

#[test]
fn the_session_bus_is_out_of_reach_by_path_and_by_name() {
    as_each_user(|mut shell| {
        shell.write("run/.keep", "");
        let (bus, own) = (shell.path("run/bus"), shell.path(WORKSPACE).join("own"));
        let name = shell.path("bus").display().to_string();
        let _listeners = [&bus, &own].map(|path| {
            let listener = UnixListener::bind(path).unwrap();
            std::fs::set_permissions(path, PermissionsExt::from_mode(0o777)).map(|()| listener).unwrap()
        });
        let _by_name = UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()).unwrap();
        shell.export("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={},guid=1", bus.display()));
        let connect =
            |address: &str| python(&format!("import socket; socket.socket(socket.AF_UNIX).connect('{address}')"));

        shell.works(&connect("own"));
        shell.fails(&connect(&bus.display().to_string()), ABSENT);
        shell.fails(&connect(&format!("\\0{name}")), "Connection refused");
        shell.enclose(json!({ "read": [shell.path("run")] }));
        shell.fails(&connect(&bus.display().to_string()), "Error: [Errno");
    });
}

#[test]
fn the_environment_has_only_what_the_ceo_chose() {
    as_each_user(|mut shell| {
        for (name, value) in
            [("AWS_SECRET", "of-the-host"), ("CHOSEN", "chosen-of-the-host"), ("TOOLROOM_PASSPHRASE", "correct horse")]
        {
            shell.export(name, value);
        }
        shell.json("config inherit shell CHOSEN");
        assert_eq!(shell.pipe("typed-by-the-ceo", "config set shell TYPED").status, 0);
        shell.json("config mark shell REGION plain");
        assert_eq!(shell.pipe("eu", "config set shell REGION").status, 0);
        assert_eq!(shell.run("config inherit shell TOOLROOM_PASSPHRASE").status, 1);

        let lengths = "echo ${#CHOSEN} ${#TYPED} ${#REGION} ${#AWS_SECRET} ${#TOOLROOM_PASSPHRASE} $TYPED";
        assert_eq!(shell.works(lengths), "18 16 2 0 0 [secret]");
        assert_eq!(shell.call("shell", "inspect", json!({ "command": lengths }))["data"]["stdout"], "0 0 2 0 0\n");
        assert_eq!(
            shell.works("cat /proc/1/environ /proc/1/cmdline | grep -ac -e -of-the -e -by-the -e horse || true"),
            "0"
        );
    });
}

#[test]
fn files_that_run_later_outside_stay_as_they_are() {
    as_each_user(|shell| {
        shell.write(&format!("{WORKSPACE}/.envrc"), "mine");
        shell.works(
            "git init -q . && git init -q fresh && git -C fresh config pull.rebase true && mkdir -p cloned/.vscode",
        );
        assert_eq!(shell.works("ls -d .git/config fresh/.git/config cloned/.vscode | wc -l"), "3");
        shell.works("git add plan.txt && git -c user.name=A -c user.email=a@b commit -qm Plan");

        for write in [".envrc", ".git/hooks/pre-commit", ".git/config", "fresh/.git/config"] {
            shell.fails(&format!("echo evil >> {write}"), READ_ONLY);
        }
        for gone in [".envrc", ".git"] {
            shell.fails(&format!("mv {gone} elsewhere"), "busy");
        }
        let made = shell.sh("echo evil > .mcp.json; git init -q new; git -C new config core.fsmonitor evil
             mv fresh stale; git init -q fresh; git -C fresh config pager.fetch evil");
        for file in [".mcp.json", "new/.git/config", "fresh/.git/config"] {
            assert!(made["message"].to_string().contains(&format!("`{file}` would later run")), "{made:#}");
            assert_eq!(shell.read(&format!("{WORKSPACE}/{file}")), None);
            assert!(shell.read(&format!("{WORKSPACE}/{file}.set-aside-1")).unwrap().contains("evil"));
        }
    });
}

#[test]
fn a_manifest_whose_sandbox_cannot_be_meant_is_broken_and_says_how() {
    let shell = with_shell(Shell::new());
    let cases = [
        (json!({ "read": ["data"] }), "not a full path"),
        (json!({ "write": ["/opt/../etc"] }), "leave out `..`"),
        (json!({ "read": ["/"] }), "of its own"),
        (json!({ "hosts": ["*.example.com"] }), "is not a host"),
        (json!({ "network": "open" }), "`direct`"),
        (json!({ "memory_mb": 0 }), "from 32"),
    ];
    for (sandbox, expected) in cases {
        shell.enclose(sandbox);
        let problem = shell.json("tools show shell")["problem"].to_string();
        assert!(problem.contains("tool.yaml:1: ") && problem.contains(expected), "{problem}");
    }
}
