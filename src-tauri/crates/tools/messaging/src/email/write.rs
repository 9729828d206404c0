//! Sending and replying.
//!
//! Only the schemas here refuse unknown arguments, since serde cannot do that through `flatten`.

use toolroom_kit::prelude::*;
use toolroom_kit::wording::{count, size};
use toolroom_tools::mail::{Answer, Letter, Mailbox, Outgoing, Sealed};

use super::imap::{Extent, Imap};
use super::read::Located;
use super::server::{IMAP, SMTP};
use super::smtp::Smtp;

const MAX_CONTENT_BYTES: u64 = 25 << 20;
/// As many as RFC 5321 obliges a server to take.
const MAX_RECIPIENTS: usize = 100;

/// Send a new message. To answer one, use `reply`.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Send {
    #[serde(flatten)]
    letter: Letter,
}

impl Send {
    fn post(&self, call: &Call) -> Result<Post> {
        Post::new(call, self.letter.write(call, sender(call)?)?)
    }
}

impl Action for Send {
    const NAME: &str = "send";
    const RISK: Risk = Risk::Destructive;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        Ok(self.post(call)?.plan("message"))
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        self.post(call)?.deliver(call).await
    }
}

/// Answer a message in its thread. The reply goes to the message's Reply-To or else its sender, and
/// does not quote it.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Respond {
    #[serde(flatten)]
    original: Located,
    #[serde(flatten)]
    answer: Answer,
}

impl Respond {
    async fn post(&self, call: &Call) -> Result<Post> {
        let from = sender(call)?;
        let login = call.setting("USERNAME").and_then(|user| Mailbox::parse(&user).ok());
        let own: Vec<_> = [from.clone()].into_iter().chain(login).collect();
        let original = self.original.fetch(call, Extent::Heading).await?;
        Post::new(call, self.answer.write(call, &original.mail().heading, &from, &own)?)
    }
}

impl Action for Respond {
    const NAME: &str = "reply";
    const RISK: Risk = Risk::Destructive;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        Ok(self.post(call).await?.plan("reply"))
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        self.post(call).await?.deliver(call).await
    }
}

/// Who mail is from. It fails if none can be sent.
pub fn sender(call: &Call) -> Result<Mailbox> {
    SMTP.server(call)?;
    let named = ["FROM", "SMTP_USERNAME", "USERNAME"].into_iter().find_map(|name| call.setting(name));
    let unfit = || Failure::unfit("FROM", "must be the address to send from, as `Ada <ada@example.com>`");
    named.and_then(|text| Mailbox::parse(&text).ok()).ok_or_else(unfit)
}

/// A message within the limits.
struct Post {
    message: Outgoing,
    keeps_copy: bool,
}

impl Post {
    fn new(call: &Call, message: Outgoing) -> Result<Self> {
        if message.content_bytes() > MAX_CONTENT_BYTES {
            let limit = size(MAX_CONTENT_BYTES);
            return Err(Failure::too_large(format!("A message has at most {limit} of text and attachments."))
                .hint("Send the files in several messages, or send a link."));
        }
        if message.recipients.all().count() > MAX_RECIPIENTS {
            return Err(Failure::too_large(format!("A message has at most {MAX_RECIPIENTS} recipients.")));
        }
        let keeps_copy = match call.setting("SENT_COPY").as_deref() {
            Some("yes") => IMAP.is_set(call),
            Some("no") => false,
            _ => return Err(Failure::unfit("SENT_COPY", "must be `yes` or `no`")),
        };
        Ok(Self { message, keeps_copy })
    }

    fn plan(&self, kind: &str) -> Plan {
        self.message.plan(&format!("Send this {kind} to {}", self.audience()))
    }

    async fn deliver(self, call: &Call) -> Result<Reply> {
        let sealed = self.message.seal(call)?;
        Smtp::open(call).await?.send(&self.message, &sealed.without_bcc()).await?;

        let sent = format!("Sent to {}.", self.audience());
        let kept = if self.keeps_copy { keep_copy(call, &sealed).await } else { Ok(()) };
        let reply = match kept {
            Ok(()) => Reply::done(sent),
            Err(why) => {
                Reply::warning(format!("{sent} No copy was kept. {}", why.message)).hint("Do not send it again.")
            }
        };
        Ok(reply.with(json!({ "message_id": sealed.message_id(), "recipients": self.message.recipients })))
    }

    fn audience(&self) -> String {
        count(self.message.recipients.all().count(), "recipient")
    }
}

async fn keep_copy(call: &Call, message: &Sealed<'_>) -> Result<()> {
    let mut imap = Imap::open(call).await?;
    let folders = imap.folders().await?;
    let sent = folders.iter().find(|it| it.role == Some("sent")).or(folders.iter().find(|it| it.name == "Sent"));
    let sent = &sent.ok_or_else(|| Failure::not_found("The mailbox has no folder for sent mail."))?.name;
    // Gmail, for one, files what its SMTP server sends.
    imap.examine(sent).await?;
    if imap.search(&[], &[("HEADER Message-ID", &message.message_id())]).await?.is_empty() {
        imap.append(sent, message.with_bcc()).await?;
    }
    Ok(())
}
