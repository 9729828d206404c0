//! What kind of place an address is.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::LazyLock;

use ipnet::IpNet;
use url::{Host, Url};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Zone {
    Public,
    Loopback,
    Private,
    /// Where a cloud hands out its machine's credentials.
    Metadata,
    LinkLocal,
    /// Multicast, documentation, and whatever else is no one host on the internet.
    Reserved,
}

/// From IANA's special-purpose registries and the clouds' manuals. The first match counts.
const RANGES: &[(Zone, &[&str])] = &[
    (
        Zone::Metadata,
        &[
            "169.254.169.254/32",
            "100.100.100.200/32",
            "168.63.129.16/32",
            "192.0.0.192/32",
            "fd00:ec2::/32",
            "fd20:ce::254/128",
        ],
    ),
    // A connection to the unspecified address reaches this computer.
    (Zone::Loopback, &["127.0.0.0/8", "0.0.0.0/32", "::1/128", "::/128"]),
    (Zone::LinkLocal, &["169.254.0.0/16", "fe80::/10"]),
    (Zone::Private, &["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "198.18.0.0/15", "fc00::/7"]),
    (
        Zone::Reserved,
        &[
            "0.0.0.0/8",
            "192.0.0.0/24",
            "192.0.2.0/24",
            "192.88.99.0/24",
            "198.51.100.0/24",
            "203.0.113.0/24",
            "224.0.0.0/3",
            "2001::/23",
            "2001:db8::/32",
            "3fff::/20",
        ],
    ),
    (Zone::Public, &["0.0.0.0/0", "2000::/3"]),
];

static NETWORKS: LazyLock<Vec<(IpNet, Zone)>> = LazyLock::new(|| {
    let ranges = RANGES.iter().flat_map(|(zone, ranges)| ranges.iter().map(move |range| (range, *zone)));
    ranges.map(|(range, zone)| (range.parse().expect("the table holds only ranges"), zone)).collect()
});

impl Zone {
    pub fn of(address: IpAddr) -> Self {
        let address = match address {
            IpAddr::V6(wrapper) => wrapped(wrapper).map_or(address, IpAddr::V4),
            IpAddr::V4(_) => address,
        };
        NETWORKS.iter().find(|(network, _)| network.contains(&address)).map_or(Self::Reserved, |(_, zone)| *zone)
    }

    /// As far as the spelling of its host shows. A name counts as public until it is looked up.
    pub fn as_spelled(url: &Url) -> Self {
        url.host().as_ref().and_then(Self::of_host).unwrap_or(Self::Public)
    }

    /// The zone of a host whose spelling gives it away. Any other name has to be looked up.
    pub fn of_host(host: &Host<&str>) -> Option<Self> {
        match *host {
            Host::Ipv4(address) => Some(Self::of(address.into())),
            Host::Ipv6(address) => Some(Self::of(address.into())),
            Host::Domain(name) => {
                (name.trim_end_matches('.').rsplit('.').next() == Some("localhost")).then_some(Self::Loopback)
            }
        }
    }
}

/// The IPv4 address that a mapped, NAT64 or 6to4 address leads to.
fn wrapped(address: Ipv6Addr) -> Option<Ipv4Addr> {
    match address.segments() {
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            Some((u32::from(high) << 16 | u32::from(low)).into())
        }
        _ => None,
    }
}

/// Completes "The address is …".
impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Public => "on the internet",
            Self::Loopback => "on this computer",
            Self::Private => "on a private network",
            Self::Metadata => "a cloud's metadata service",
            Self::LinkLocal => "a link-local address",
            Self::Reserved => "a reserved address",
        })
    }
}
