//! Who may speak to the server: only a page that it served, to someone who has the secret.

use std::io;
use std::sync::{Mutex, MutexGuard};

pub(crate) struct Guard {
    /// The first part of every path.
    pub token: String,
    /// Stands for the token once. It is what a browser is started with, because other users of the
    /// machine can read a command line.
    ticket: Mutex<Option<String>>,
    port: u16,
}

/// What a request gets.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Verdict<'r> {
    /// With the rest of its path.
    Admitted(&'r str),
    /// It has spent the ticket, and is sent on to the page.
    Redirected,
    Refused(&'static str),
}

fn secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// The time that it takes tells nothing of where the two differ.
fn is_secret(guess: &str, secret: &str) -> bool {
    guess.len() == secret.len()
        && guess.bytes().zip(secret.bytes()).fold(0, |sum, (one, other)| sum | (one ^ other)) == 0
}

impl Guard {
    pub(crate) fn new(port: u16) -> io::Result<Self> {
        Ok(Self { token: secret()?, ticket: Mutex::new(None), port })
    }

    pub(crate) fn address(&self, secret: &str) -> String {
        format!("http://127.0.0.1:{}/{secret}/", self.port)
    }

    pub(crate) fn issue_ticket(&self) -> io::Result<String> {
        let ticket = secret()?;
        *self.ticket() = Some(ticket.clone());
        Ok(ticket)
    }

    fn ticket(&self) -> MutexGuard<'_, Option<String>> {
        self.ticket.lock().expect("nothing panics with the lock")
    }

    pub(crate) fn judge<'r>(
        &self,
        url: &'r str,
        host: Option<&str>,
        origin: Option<&str>,
    ) -> Verdict<'r> {
        // Another site's name can be pointed at loopback, and its pages would then be same-origin.
        let is_ours = |host: &str| {
            ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", self.port))
        };
        if !host.is_some_and(is_ours) {
            return Verdict::Refused("this server answers only to 127.0.0.1 and localhost");
        }
        if origin.is_some_and(|origin| origin.strip_prefix("http://") != host) {
            return Verdict::Refused("this server answers only to its own page");
        }
        let (guess, path) =
            url.strip_prefix('/').and_then(|rest| rest.split_once('/')).unwrap_or_default();
        if is_secret(guess, &self.token) {
            return Verdict::Admitted(path);
        }
        match self.ticket().take_if(|ticket| is_secret(guess, ticket)) {
            Some(_) => Verdict::Redirected,
            None => Verdict::Refused("use the link that `ilkit explore` printed"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOST: Option<&str> = Some("127.0.0.1:80");

    #[test]
    fn only_the_token_at_our_own_host_and_origin_is_admitted() {
        let guard = Guard::new(80).unwrap();
        let url = format!("/{}/api/run", guard.token);
        assert_eq!(
            guard.judge(&url, HOST, Some("http://127.0.0.1:80")),
            Verdict::Admitted("api/run")
        );
        let refused = [
            ("/api/run", HOST, None),
            ("//api/run", HOST, None),
            (&url, None, None),
            (&url, Some("example.com:80"), None),
            (&url, HOST, Some("http://example.com")),
            (&url, HOST, Some("null")),
        ];
        for (url, host, origin) in refused {
            assert!(
                matches!(guard.judge(url, host, origin), Verdict::Refused(_)),
                "{url} {host:?} {origin:?}"
            );
        }
    }

    #[test]
    fn a_ticket_works_once() {
        let guard = Guard::new(80).unwrap();
        let url = format!("/{}/", guard.issue_ticket().unwrap());
        assert_eq!(guard.judge(&url, HOST, None), Verdict::Redirected);
        assert!(matches!(guard.judge(&url, HOST, None), Verdict::Refused(_)));
    }
}
