//! Connections, bounded in number and time so that slow clients cannot keep others out.

use std::io;
use std::net::TcpListener;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use futures_util::future::{Either, select};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncWriteExt, copy, sink};
use tokio::net::TcpStream;
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

use super::guard::router;
use crate::app::App;

const MOST_CONNECTIONS: usize = 4096;
const MOST_THREADS: usize = 16;
/// For a request's head, and for an idle connection's next.
const HEAD_TIME: Duration = Duration::from_secs(10);
/// A connection ends with the first answer after this, and is cut after as long again.
const LIFETIME: Duration = Duration::from_secs(1800);
/// For the answers that are under way when the server stops.
const LAST_ORDERS: Duration = Duration::from_secs(5);
const LINGER: Duration = Duration::from_secs(2);
const GLANCE: Duration = Duration::from_millis(50);

pub fn serve(app: &'static App, listener: TcpListener) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .max_blocking_threads(MOST_THREADS)
        .enable_all()
        .build()?;
    listener.set_nonblocking(true)?;
    let served = runtime.block_on(async {
        let (listener, routes) = (tokio::net::TcpListener::from_std(listener)?, router(app));
        let (places, (closing, _)) = (Arc::new(Semaphore::new(MOST_CONNECTIONS)), watch::channel(false));
        while !app.is_stopping() {
            match timeout(GLANCE, listener.accept()).await {
                Ok(Ok((stream, _))) => {
                    let Ok(place) = Arc::clone(&places).try_acquire_owned() else { continue };
                    let has_room = places.available_permits() > MOST_CONNECTIONS / 2;
                    let talk = converse(stream, routes.clone(), has_room, closing.subscribe());
                    tokio::spawn(async move { drop((talk.await, place)) });
                }
                // Out of descriptors, most likely. Connections will close.
                Ok(Err(_)) => sleep(GLANCE).await,
                Err(_) => {}
            }
        }
        drop(listener);
        closing.send_replace(true);
        let _ = timeout(LAST_ORDERS, closing.closed()).await;
        Ok(())
    });
    runtime.shutdown_background();
    served
}

async fn converse(
    mut stream: TcpStream,
    routes: Router,
    keeps_alive: bool,
    mut closing: watch::Receiver<bool>,
) {
    let _ = stream.set_nodelay(true);
    {
        let mut builder = http1::Builder::new();
        builder
            .timer(TokioTimer::new())
            .header_read_timeout(HEAD_TIME)
            .max_buf_size(64 << 10)
            .keep_alive(keeps_alive);
        let mut connection =
            pin!(builder.serve_connection(TokioIo::new(&mut stream), TowerToHyperService::new(routes)));
        let time_is_up = pin!(timeout(LIFETIME, closing.changed()));
        if let Either::Right(_) = select(connection.as_mut(), time_is_up).await {
            connection.as_mut().graceful_shutdown();
            let _ = timeout(LIFETIME, connection).await;
        }
    }
    drop(closing);
    // To close on a refused upload that is still arriving would reset the connection, and lose the refusal.
    let _ = stream.shutdown().await;
    let _ = timeout(LINGER, copy(&mut stream, &mut sink())).await;
}
