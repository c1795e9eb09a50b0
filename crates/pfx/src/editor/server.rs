//! `pfx edit`: serving one session to one page, on loopback.

use super::{PAGE, Session, protocol::message};
use crate::{output, preview};
use anyhow::{Context, Result};
use oxhttp::{
    Server,
    model::{Body, Method, Request, Response},
};
use serde_json::json;
use std::{
    io::Read,
    net::{Ipv4Addr, TcpListener},
    path::Path,
    sync::mpsc,
};

/// The largest image, or a text with every character escaped, and the message about it.
const MOST_BYTES: u64 = pfx_build::input::MAX_IMAGE_BYTES + (1 << 16);

/// Each connection has a thread, and sends its work to the one that has the session.
type Job = Box<dyn FnOnce(&mut Session) + Send>;

struct Site {
    host: String,
    /// The start of every path. Other users of this machine, and other pages, cannot guess it.
    secret: String,
    jobs: mpsc::Sender<Job>,
}

/// Serves the editor for `file` until the program is ended.
pub fn serve(file: &Path, port: u16, opens: bool) -> Result<()> {
    let (mut session, (jobs, queue)) = (Session::open(file)?, mpsc::channel());
    let free = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|it| it.local_addr());
    let socket = free.with_context(|| format!("cannot listen on port {port}"))?;
    let site = Site {
        host: socket.to_string(),
        secret: format!("/{:016x}{:016x}/", getrandom::u64()?, getrandom::u64()?),
        jobs,
    };
    let address = format!("http://{socket}{}", site.secret);
    Server::new(move |request| site.answer(request)).bind(socket).spawn()?;
    output::print(&address)?;
    eprintln!("Editing {}. Ctrl+C ends it, and unsaved work is kept.", session.path.display());
    if opens && let Err(error) = open::that_detached(&address) {
        eprintln!("note: no browser was opened ({error}). Open that address in one");
    }
    queue.into_iter().for_each(|job: Job| job(&mut session));
    Ok(())
}

impl Site {
    fn with_session<R: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Session) -> R + Send + 'static,
    ) -> R {
        let (sender, result) = mpsc::channel();
        _ = self.jobs.send(Box::new(move |session| _ = sender.send(work(session))));
        result.recv().expect("the session lasts as long as the program")
    }

    fn answer(&self, request: &mut Request<Body>) -> Response<Body> {
        let (header, is_post) = (
            |name| request.headers().get(name).map(|it| it.as_bytes()),
            request.method() == Method::POST,
        );
        // A name that has been pointed at this machine gives another host.
        let host = Some(self.host.as_bytes());
        let is_own = header("host") == host
            && header("origin").map_or(!is_post, |it| it.strip_prefix(b"http://") == host);
        let name = request
            .uri()
            .path()
            .strip_prefix(&self.secret)
            .filter(|_| is_own)
            .map(|it| if it.is_empty() { "index.html" } else { it }.to_owned());
        match (name.as_deref(), is_post) {
            (None, _) => response(403, "txt", b"Open the address that pfx edit printed.".into()),
            (Some("call"), true) => {
                let mut body = Vec::new();
                match request.body_mut().take(MOST_BYTES + 1).read_to_end(&mut body) {
                    Ok(length) if length as u64 <= MOST_BYTES => {
                        response(200, "bin", self.with_session(move |session| session.call(&body)))
                    }
                    _ => response(413, "txt", b"The limit is 16 MiB.".into()),
                }
            }
            (Some("measure"), true) => {
                let (compiled, options) = self
                    .with_session(|session| (session.viewer.compiled.clone(), measuring(session)));
                let report = preview::play(&compiled, &options, &mut |_, _| {});
                response(
                    200,
                    "bin",
                    message(report.map(|it| (json!({ "report": it }), Vec::new()))),
                )
            }
            (Some("host.json"), false) => response(
                200,
                "json",
                json!({ "isServed": true, "canMeasure": preview::can_measure() })
                    .to_string()
                    .into(),
            ),
            (Some(name), _) => match PAGE.iter().find(|it| it.0 == name) {
                Some((_, text)) => response(200, name, text.as_bytes().into()),
                None => response(404, "txt", b"There is no such file.".into()),
            },
        }
    }
}

fn measuring(session: &Session) -> preview::Options {
    let setup = session.viewer.setup;
    preview::Options {
        effect: Some(session.viewer.name()),
        dimensions: Some(setup.dimensions),
        tick_rate: Some(setup.tick_rate as u8),
        distance: (setup.dimensions == 3).then(|| setup.distance.to_num()),
        ..preview::Options::default()
    }
}

/// `name` ends as a file of the body's kind does.
fn response(status: u16, name: &str, body: Vec<u8>) -> Response<Body> {
    let kinds = [
        ("html", "text/html; charset=utf-8"),
        ("css", "text/css"),
        (".js", "text/javascript"),
        ("json", "application/json"),
        ("txt", "text/plain"),
    ];
    let kind = kinds
        .into_iter()
        .find(|it| name.ends_with(it.0))
        .map_or("application/octet-stream", |it| it.1);
    let headers = [
        ("Content-Type", kind),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
        ("X-Frame-Options", "DENY"),
    ];
    let builder = headers
        .into_iter()
        .fold(Response::builder().status(status), |it, (name, value)| it.header(name, value));
    builder.body(body.into()).expect("the headers are constants")
}
