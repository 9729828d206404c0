//! The tool types through their public interface, with a service and a sandbox that only record.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod command {
    mod faults;
    mod lines;
}
mod http {
    mod answers;
    mod auth;
    mod faults;
    mod manual;
    mod paging;
    mod powers;
    mod requests;
}
mod openapi {
    mod documents;
    mod operations;
    mod schemas;
    mod security;
    mod support;
}
mod support;
