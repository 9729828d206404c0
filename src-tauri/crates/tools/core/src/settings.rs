//! Reading the settings of tools that connect to a server of the CEO's.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use rustls::ClientConfig;
use rustls_platform_verifier::Verifier;
use toolroom_kit::{Call, Failure, Result};

/// The certificates in `CA_CERTIFICATE`, as DER. It is PEM text, whose line breaks a one-line field will have lost.
pub fn authorities(call: &Call) -> Result<Vec<Vec<u8>>> {
    let pem = call.setting("CA_CERTIFICATE").unwrap_or_default();
    let bodies = pem.split("-----").map(str::trim).filter(|part| !part.is_empty() && !part.ends_with(" CERTIFICATE"));
    let decoded = bodies.map(|body| BASE64_STANDARD.decode(body.split_whitespace().collect::<String>()));
    decoded
        .collect::<Result<_, _>>()
        .map_err(|_| Failure::unfit("CA_CERTIFICATE", "is not the text of a PEM certificate"))
}

/// TLS that trusts what the system does, and these [`authorities`].
pub fn tls(authorities: &[Vec<u8>]) -> Result<ClientConfig, rustls::Error> {
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let roots = authorities.iter().map(|root| root.clone().into());
    let verifier = Arc::new(Verifier::new_with_extra_roots(roots, Arc::clone(&provider))?);
    let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    Ok(builder.dangerous().with_custom_certificate_verifier(verifier).with_no_client_auth())
}
