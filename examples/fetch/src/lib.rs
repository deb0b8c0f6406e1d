//! A filter chain for a crawler: the response's chunks go through metasplice, then through
//! lol_html, as they arrive.

use std::error::Error;
use std::io::{self, Write};
use std::sync::mpsc;

use lol_html::send::{HtmlRewriter, Settings};
use lol_html::{OutputSink, element};
use metasplice::{Engine, Extraction, Hints, Refusal};
use reqwest::header::CONTENT_TYPE;
use tokio::io::{AsyncWrite, AsyncWriteExt};

/// Fetches `url` and writes the filtered page to `out`. A refused page is written too, with no
/// tags added.
pub async fn fetch<'e>(
    client: &reqwest::Client,
    engine: &'e mut Engine,
    url: &str,
    out: &mut (impl AsyncWrite + Unpin),
) -> Result<Result<Extraction<'e>, Refusal>, Box<dyn Error + Send + Sync>> {
    let mut response = client.get(url).send().await?.error_for_status()?;
    // The content type carries the charset, and browsers go by the last one.
    let content_type = response.headers().get_all(CONTENT_TYPE).iter().next_back();
    let content_type = content_type.map(|value| String::from_utf8_lossy(value.as_bytes()));
    let content_type = content_type.as_deref();
    // The URL is the one after any redirects.
    let hints = Hints::default().content_type(content_type).url(response.url().as_str());

    // Both steps are synchronous, so their output waits here for the asynchronous writer.
    let (sender, filtered) = mpsc::channel();
    let sink = move |bytes: &[u8]| drop(sender.send(bytes.to_vec()));
    let mut injector = engine.injector(DropScripts::new(content_type, sink), hints);

    while let Some(chunk) = response.chunk().await? {
        injector.write_all(&chunk)?;
        let ready = filtered.try_iter().collect::<Vec<_>>().concat();
        out.write_all(&ready).await?;
        out.flush().await?;
    }
    let (next, found) = injector.finish()?;
    next.end()?;
    let rest = filtered.try_iter().collect::<Vec<_>>().concat();
    out.write_all(&rest).await?;
    out.flush().await?;
    Ok(found)
}

/// The step after metasplice. An index wants no scripts, and the JSON-LD in them is now in tags.
enum DropScripts<S: OutputSink> {
    Html(Box<HtmlRewriter<'static, S>>),
    Other(S),
}

impl<S: OutputSink> DropScripts<S> {
    fn new(content_type: Option<&str>, sink: S) -> Self {
        if !content_type.is_some_and(|value| value.to_ascii_lowercase().starts_with("text/html")) {
            return Self::Other(sink);
        }
        let settings =
            Settings::new_send().append_element_content_handler(element!("script", |script| {
                script.remove();
                Ok(())
            }));
        Self::Html(Box::new(HtmlRewriter::new(settings.with_strict(false), sink)))
    }

    fn end(self) -> io::Result<()> {
        match self {
            Self::Html(rewriter) => rewriter.end().map_err(io::Error::other),
            Self::Other(_) => Ok(()),
        }
    }
}

impl<S: OutputSink> Write for DropScripts<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Html(rewriter) => rewriter.write(bytes).map_err(io::Error::other)?,
            Self::Other(sink) => sink.handle_chunk(bytes),
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct Manual;
