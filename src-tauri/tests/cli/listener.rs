//! A web server on loopback that remembers what it was sent.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

const HEAD: &str = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\n";

pub struct Listener {
    pub port: u16,
    heard: Arc<Mutex<Vec<String>>>,
}

impl Listener {
    pub fn saying(text: &'static str) -> Self {
        Self::start(move |_| text.into())
    }

    /// `answer` is given each request whole, and gives the body of a 200.
    pub fn start(answer: impl Fn(&str) -> Vec<u8> + Send + 'static) -> Self {
        let (socket, heard) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Mutex<Vec<String>>>::default());
        let listener = Self { port: socket.local_addr().unwrap().port(), heard: Arc::clone(&heard) };
        std::thread::spawn(move || {
            for mut stream in socket.incoming().flatten() {
                let request = read(&stream);
                let body = answer(&request);
                heard.lock().unwrap().push(request);
                let head = format!("{HEAD}Content-Length: {}\r\n\r\n", body.len());
                _ = stream.write_all(&[head.as_bytes(), &body].concat());
            }
        });
        listener
    }

    pub fn host(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.host())
    }

    pub fn heard(&self) -> Vec<String> {
        self.heard.lock().unwrap().clone()
    }
}

fn read(stream: &TcpStream) -> String {
    let (mut reader, mut request) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut request).is_ok_and(|bytes| bytes > 2) {}
    let length = request.lines().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    _ = reader.take(length.unwrap_or(0)).read_to_string(&mut request);
    request
}
