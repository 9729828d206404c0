//! Confinement on Linux.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::process::Command;

use toolroom_kit::http::Url;
use toolroom_kit::{Failure, Result};

use crate::launcher::{MAX_FORWARDS, Order};
use crate::system::System;
use crate::view::{Sight, View};
use crate::{Job, Network, Sandbox, cannot_start, etc, unavailable};

pub(crate) const TEMPORARY: &str = "/tmp";
/// Inside the sandbox. It is not `localhost`, so that every port there is free for the process.
const PROXY: (Ipv4Addr, u16) = (Ipv4Addr::new(127, 0, 3, 1), 3128);
const FIRST_UNPRIVILEGED_PORT: u16 = 1024;

/// The command that runs the program which is added to it.
pub(crate) fn command(sandbox: &Sandbox, system: &System, job: &Job) -> Result<Command> {
    const MEND: &str = "Install it: `sudo apt install bubblewrap`. If it is somewhere unusual, set TOOLROOM_BWRAP.";
    let missing = || unavailable("bubblewrap is not installed.", MEND);
    let mut command = Command::new(system.bubblewrap().ok_or_else(missing)?);
    command.args(["--unshare-all", "--unshare-user", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]);
    command.args(["--proc", "/proc", "--dev", "/dev", "--tmpfs", TEMPORARY, "--chdir", "/"]);
    let View(mut view) = View::of(sandbox, system, job);
    if let Network::Direct = job.network {
        command.arg("--share-net");
        let names = ["/etc/resolv.conf", "/etc/hosts"].map(Path::new).into_iter().filter(|file| file.exists());
        view.extend(names.map(|file| (file.into(), Sight::Read)));
    }
    if !view.iter().any(|(path, _)| path == Path::new("/etc")) {
        view.retain(|(path, _)| !etc::has(path));
        let in_etc: Vec<_> = view.iter().filter(|(path, _)| path.starts_with("/etc")).collect();
        command.arg("--ro-bind").arg(etc::copy_into(&sandbox.cache, &in_etc).map_err(cannot_start)?).arg("/etc");
    }
    let mut masks = Vec::new();
    for (path, sight) in &view {
        match sight {
            Sight::Link(_) if path.starts_with("/etc") => continue,
            Sight::Link(target) => command.arg("--symlink").args([target, path]),
            Sight::Read => command.arg("--ro-bind").args([path, path]),
            Sight::Write => command.arg("--bind").args([path, path]),
            Sight::Hidden if !path.is_dir() => command.args(["--ro-bind", "/dev/null"]).arg(path),
            Sight::Hidden => {
                masks.push(&**path);
                command.arg("--tmpfs").arg(path)
            }
        };
    }
    for path in masks.into_iter().chain([Path::new("/")]) {
        command.arg("--remount-ro").arg(path);
    }
    command.arg("--");
    Ok(command)
}

/// The failure that bubblewrap's complaint stands for.
pub(crate) fn refusal(said: &str) -> Failure {
    let is_apparmor = std::fs::read_to_string("/proc/sys/kernel/apparmor_restrict_unprivileged_userns");
    let mend = if is_apparmor.is_ok_and(|switch| switch.trim() == "1") {
        "AppArmor limits user namespaces here. Install `apparmor-profiles`, and load its `bwrap-userns-restrict` profile."
    } else {
        "It needs user namespaces: see `sysctl user.max_user_namespaces kernel.unprivileged_userns_clone`. Containers often forbid them."
    };
    unavailable(format!("bubblewrap cannot start ({}).", said.trim().trim_end_matches('.')), mend)
}

/// Adds the sandbox's own network to an order. Gives where each of its listeners leads,
/// which for the proxy's is nowhere in particular.
pub(crate) fn furnish(order: &mut Order, network: &Network) -> Vec<Option<Url>> {
    let (mut hosts, mut leads) = ("127.0.0.1 localhost\n::1 localhost\n".to_owned(), Vec::new());
    if let Network::Proxy { forwards, .. } = network {
        order.use_proxy(PROXY.into());
        order.listen.push(PROXY.into());
        leads.push(None);
        for url in forwards.iter().take(MAX_FORWARDS) {
            let (Some(host), Some(port @ FIRST_UNPRIVILEGED_PORT..)) = (url.host_str(), url.port()) else { continue };
            let address = match (url.domain(), host.parse::<Ipv4Addr>()) {
                (Some("localhost"), _) => Ipv4Addr::LOCALHOST,
                (Some(_), _) => {
                    let earlier_names = forwards.iter().take_while(|it| it.host() != url.host()).count();
                    Ipv4Addr::new(127, 0, 4, 1 + earlier_names as u8)
                }
                (None, Ok(address)) if address.is_loopback() => address,
                (None, _) => continue,
            };
            if !order.listen.contains(&SocketAddr::from((address, port))) {
                hosts += &format!("{address} {host}\n");
                order.listen.push((address, port).into());
                leads.push(Some(url.clone()));
            }
        }
    }
    order.hosts = hosts;
    leads
}
