//! HTTP.

use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use rustix::net::sockopt::set_tcp_nodelay;
use tiny_http::{Header, Method, Request, Response};

use crate::api::Api;
use crate::guard::{Guard, Verdict};
use crate::{Opened, Toolchain, assets};

/// Room for any assembly of .NET's, several times over.
const LARGEST_REQUEST: usize = 128 << 20;
/// Enough that a program that is running does not hold up typing.
const WORKERS: usize = 4;
const STACK_SIZE: usize = 16 << 20;

const HEADERS: [(&str, &str); 4] = [
    (
        "Content-Security-Policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
];

/// The explorer's server, bound but not yet answering.
pub struct Server {
    http: tiny_http::Server,
    guard: Guard,
    api: Api,
}

pub(crate) struct Reply {
    pub status: u16,
    pub content_type: &'static str,
    pub body: Vec<u8>,
}

impl Reply {
    pub(crate) fn text(status: u16, message: impl Into<String>) -> Self {
        Self {
            status,
            content_type: "text/plain; charset=utf-8",
            body: message.into().into_bytes(),
        }
    }
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("our headers are ASCII")
}

/// A reply's head and body are written apart. Without `TCP_NODELAY`, which each connection
/// inherits, the body would wait some 40 ms for the browser to acknowledge the head.
fn listen(port: u16) -> io::Result<TcpListener> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    set_tcp_nodelay(&listener, true)?;
    Ok(listener)
}

impl Server {
    /// Listens on loopback. Port 0 is any that is free.
    pub fn bind(
        port: u16,
        toolchain: impl Toolchain + 'static,
        opened: Opened,
    ) -> io::Result<Self> {
        let listener = listen(port)?;
        let port = listener.local_addr()?.port();
        let http = tiny_http::Server::from_listener(listener, None).map_err(io::Error::other)?;
        Ok(Self { http, guard: Guard::new(port)?, api: Api::new(Box::new(toolchain), opened) })
    }

    /// The page's address, which holds the secret.
    pub fn address(&self) -> String {
        self.guard.address(&self.guard.token)
    }

    /// An address that leads to the page just once, and so is safe on a browser's command line.
    pub fn one_time_address(&self) -> io::Result<String> {
        Ok(self.guard.address(&self.guard.issue_ticket()?))
    }

    /// Answers until the process ends.
    pub fn serve(&self) -> io::Result<()> {
        let work = || self.http.incoming_requests().for_each(|request| self.answer(request));
        thread::scope(|scope| {
            (0..WORKERS).try_for_each(|_| {
                thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work).map(drop)
            })
        })
    }

    fn answer(&self, mut request: Request) {
        let url = request.url().to_owned();
        let value = |name| {
            request
                .headers()
                .iter()
                .find(|header| header.field.equiv(name))
                .map(|header| header.value.as_str())
        };
        let verdict = self.guard.judge(&url, value("Host"), value("Origin"));
        let reply = match verdict {
            Verdict::Admitted(path) => self.route(path, &mut request),
            Verdict::Redirected => Reply::text(303, ""),
            Verdict::Refused(reason) => Reply::text(403, reason),
        };
        let mut response = Response::from_data(reply.body)
            .with_status_code(reply.status)
            .with_chunked_threshold(usize::MAX);
        for (name, value) in HEADERS.into_iter().chain([("Content-Type", reply.content_type)]) {
            response.add_header(header(name, value));
        }
        if verdict == Verdict::Redirected {
            response.add_header(header("Location", &self.address()));
        }
        // The page may have gone, and there is nobody else to tell.
        _ = request.respond(response);
    }

    fn route(&self, path: &str, request: &mut Request) -> Reply {
        let (Method::Post, Some(action)) = (request.method(), path.strip_prefix("api/")) else {
            return assets::find(path).unwrap_or_else(|| Reply::text(404, "there is no such page"));
        };
        let mut body = Vec::new();
        match request.as_reader().take(LARGEST_REQUEST as u64 + 1).read_to_end(&mut body) {
            Ok(length) if length > LARGEST_REQUEST => {
                Reply::text(413, "the explorer takes at most 128 MB")
            }
            Ok(_) => self.api.call(action, body),
            Err(error) => Reply::text(400, error.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpStream;

    #[test]
    fn a_connection_sends_without_waiting() {
        let listener = super::listen(0).unwrap();
        let _browser = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (connection, _) = listener.accept().unwrap();
        assert!(connection.nodelay().unwrap());
    }
}
