//! Confinement on macOS.

use std::fmt::Write;
use std::path::PathBuf;

use crate::view::{Sight, View};

/// The services left out include `securityd`, which is the keychain, and those that open apps.
const BASE: &str = r#"(version 1)
(deny default)
(allow process-exec process-fork file-read-metadata ipc-posix-sem)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read
  (sysctl-name-prefix "hw." "machdep.cpu." "kern.os")
  (sysctl-name "kern.argmax" "kern.hostname" "kern.maxfilesperproc" "kern.usrstack64" "kern.version"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo" "com.apple.trustd.agent"))
(allow file-read* (literal "/" "/dev/random" "/dev/urandom"))
(allow file-read* file-write-data (literal "/dev/null" "/dev/zero") (subpath "/dev/fd"))
"#;

const DIRECT: &str = r#"(allow network* (local ip "*:*") (remote ip "*:*"))
(allow network-outbound (literal "/private/var/run/mDNSResponder"))
"#;

/// The loopback ports that a process may connect to, or `None` for the whole network.
pub(crate) type Ports<'a> = Option<&'a [u16]>;

/// A profile and its parameters `P0`, `P1`, …. A path is never part of the text, so it needs no
/// quoting. Of the rules that match, the last counts.
fn profile(View(view): View, ports: Ports) -> (String, Vec<PathBuf>) {
    let (mut text, mut paths) = (BASE.to_owned(), Vec::new());
    for (path, sight) in view {
        let subject = format!(r#"(subpath (param "P{}"))"#, paths.len());
        _ = match sight {
            Sight::Link(_) => continue,
            Sight::Read => {
                writeln!(text, "(allow file-read* file-map-executable {subject}) (deny file-write* {subject})")
            }
            // The root of a writable tree stays where it is, as a mount would.
            Sight::Write => writeln!(
                text,
                "(allow file-read* file-map-executable file-write* {subject}) (deny file-write-unlink {})",
                subject.replace("subpath", "literal")
            ),
            Sight::Hidden => writeln!(text, "(deny file-read-data file-write* {subject})"),
        };
        paths.push(path);
    }
    match ports {
        None => text += DIRECT,
        Some(ports) => {
            ports
                .iter()
                .for_each(|port| _ = writeln!(text, r#"(allow network-outbound (remote ip "localhost:{port}"))"#));
        }
    }
    (text, paths)
}

/// The command that runs the program which is added to it.
#[cfg_attr(target_os = "linux", expect(dead_code))]
pub(crate) fn command(view: View, ports: Ports) -> std::process::Command {
    let (text, paths) = profile(view, ports);
    let mut command = std::process::Command::new("/usr/bin/sandbox-exec");
    command.args(paths.iter().enumerate().map(|(nth, path)| format!("-DP{nth}={}", path.display())));
    command.args(["-p", &text, "--"]);
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_names_paths_only_by_parameter_and_narrows_as_it_goes() {
        let view = [(r#"/work") (allow default) ("#, Sight::Write), ("/work/.git/hooks", Sight::Read)];
        let (text, paths) = profile(View(view.clone().map(|(path, sight)| (path.into(), sight)).into()), Some(&[3128]));
        assert_eq!(paths, view.map(|(path, _)| PathBuf::from(path)));
        assert_eq!(
            text.strip_prefix(BASE).unwrap(),
            r#"(allow file-read* file-map-executable file-write* (subpath (param "P0"))) (deny file-write-unlink (literal (param "P0")))
(allow file-read* file-map-executable (subpath (param "P1"))) (deny file-write* (subpath (param "P1")))
(allow network-outbound (remote ip "localhost:3128"))
"#
        );
    }
}
