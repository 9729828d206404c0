use std::fs;

use super::as_each_user;
use crate::support::{Shell, eventually};

/// A command that leaves a process which only its company's tests would start, and how many are alive.
pub fn straggler(shell: &Shell) -> (String, impl Fn() -> usize + use<>) {
    let name = shell.path("straggler").display().to_string();
    let command = format!("(exec -a {name} sleep 600) > /dev/null 2>&1 &");
    let count = move || {
        let lines =
            fs::read_dir("/proc").unwrap().filter_map(|entry| fs::read(entry.ok()?.path().join("cmdline")).ok());
        lines.filter(|line| line.starts_with(name.as_bytes())).count()
    };
    (command, count)
}

#[test]
fn a_whole_tree_ends_with_its_call() {
    as_each_user(|shell| {
        let (_host, (leave, alive)) = (shell.serve(), straggler(&shell));
        std::thread::scope(|scope| {
            let call =
                scope.spawn(|| shell.works(&format!("setsid bash -c '{leave}'; until [ -e go ]; do sleep 0.05; done")));
            eventually(|| (alive() == 1).then_some(()));
            shell.write("home/workspaces/00006/go", "");
            call.join().unwrap();
        });
        assert_eq!(alive(), 0);
    });
}

#[test]
fn killing_the_host_leaves_no_child() {
    as_each_user(|shell| {
        let ((host, _), (leave, alive)) = (shell.serve(), straggler(&shell));
        let _caller = shell.leave_running(&format!("{leave} setsid bash -c '{leave}'; sleep 600"));
        eventually(|| (alive() == 2).then_some(()));
        drop(host);
        eventually(|| (alive() == 0).then_some(()));
    });
}
