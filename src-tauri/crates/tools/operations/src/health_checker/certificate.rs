use std::sync::{Arc, OnceLock};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, Error, SignatureScheme};
use rustls_platform_verifier::Verifier;
use tokio_rustls::TlsConnector;
use toolroom_kit::http::Url;
use toolroom_kit::json::compact;
use toolroom_kit::prelude::*;
use toolroom_kit::wording::count;
use toolroom_tools::settings::authorities;
use x509_cert::Certificate;
use x509_cert::der::Decode;
use x509_cert::ext::pkix::SubjectAltName;
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::time::Time;

use super::probe::{Patience, address};
use crate::moment;

const SECONDS_A_DAY: i64 = 24 * 60 * 60;

/// Check when a site's SSL/TLS certificate expires, who issued it, and whether it is valid.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Expiry {
    /// Its name or IP address.
    host: String,
    /// 443 by default.
    #[schemars(range(min = 1))]
    port: Option<u16>,
    /// Warn if fewer days than this are left. 14 by default.
    warn_days: Option<u16>,
    #[serde(flatten)]
    patience: Patience,
}

impl Expiry {
    fn address(&self) -> Result<Url> {
        address(&self.host, self.port.unwrap_or(443))
    }
}

impl Action for Expiry {
    const NAME: &str = "certificate";
    const RISK: Risk = Risk::Read;

    async fn prepare(&self, _: &Call) -> Result<Plan> {
        Ok(Plan::default().visits(&self.address()?))
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let (der, distrust) = self.patience.wait(handshake(call, &self.address()?)).await?;
        let unreadable = |error| Failure::new("bad_response", format!("The certificate cannot be read: {error}."));
        let certificate = Certificate::from_der(&der).map_err(unreadable)?.tbs_certificate;
        let alternatives = certificate.get::<SubjectAltName>().map_err(unreadable)?;
        let names = alternatives.into_iter().flat_map(|(_, names)| names.0).filter_map(|name| match name {
            GeneralName::DnsName(name) => Some(name.to_string()),
            _ => None,
        });
        let seconds = |time: Time| time.to_unix_duration().as_secs().cast_signed();
        let expires = seconds(certificate.validity.not_after);
        let days_left = (expires - call.now().timestamp().as_second()).div_euclid(SECONDS_A_DAY);
        let lasts = || format!("The certificate expires in {}.", count(days_left.unsigned_abs() as usize, "day"));
        let reply = match &distrust {
            _ if days_left < 0 => Reply::warning("The certificate has expired."),
            Some(_) => Reply::warning("The certificate is not valid for this host."),
            None if days_left < self.warn_days.unwrap_or(14).into() => Reply::warning(lasts()),
            None => Reply::done(lasts()),
        };
        Ok(reply.with(compact(json!({
            "valid": distrust.is_none(),
            "problem": distrust,
            "days_left": days_left,
            "expires": moment::worded(expires),
            "starts": moment::worded(seconds(certificate.validity.not_before)),
            "subject": certificate.subject.to_string(),
            "issuer": certificate.issuer.to_string(),
            "names": names.collect::<Vec<_>>(),
        }))))
    }
}

/// The server's certificate, and why it was not trusted if it was not.
async fn handshake(call: &Call, address: &Url) -> Result<(Vec<u8>, Option<String>)> {
    let host = address.host_str().unwrap_or_default().trim_matches(['[', ']']);
    let name =
        ServerName::try_from(host.to_owned()).map_err(|error| Failure::invalid(format!("{host:?}: {error}.")))?;
    let unusable = |error: Error| Failure::unfit("CA_CERTIFICATE", &format!("cannot be used: {error}"));
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let roots = authorities(call)?.into_iter().map(Into::into);
    let verifier = Verifier::new_with_extra_roots(roots, Arc::clone(&provider)).map_err(unusable)?;
    let witness = Arc::new(Witness { verifier, seen: OnceLock::new() });
    let builder =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions().map_err(unusable)?;
    let config = builder.dangerous().with_custom_certificate_verifier(witness.clone()).with_no_client_auth();

    let ending = TlsConnector::from(Arc::new(config)).connect(name, call.dial_visit(address).await?).await;
    let problem = ending.err().map(|error| error.to_string());
    match witness.seen.get() {
        Some(der) => Ok((der.clone(), problem)),
        None => Err(Failure::new("no_tls", format!("{host} showed no certificate: {}.", problem.unwrap_or_default()))
            .hint("The port must speak TLS 1.2 or 1.3 from its first byte.")),
    }
}

/// Verifies as the system does, and keeps the certificate, which a failed handshake would not give.
#[derive(Debug)]
struct Witness {
    verifier: Verifier,
    seen: OnceLock<Vec<u8>>,
}

impl ServerCertVerifier for Witness {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        self.seen.get_or_init(|| certificate.to_vec());
        self.verifier.verify_server_cert(certificate, intermediates, name, ocsp, now)
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.verifier.verify_tls12_signature(message, certificate, signed)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.verifier.verify_tls13_signature(message, certificate, signed)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.verifier.supported_verify_schemes()
    }
}
