//! A filter chain for a crawler: the response's chunks go through metasplice, then through
//! lol_html, as they arrive. Any number of fetches may share one pool.

mod scripts;

use std::error::Error;

use futures_util::TryStreamExt;
use metasplice::{Hints, OwnedExtraction, Pool, Refusal};
use reqwest::header::CONTENT_TYPE;
use tokio::io::{AsyncWrite, AsyncWriteExt};

use scripts::DropScripts;

/// Fetches `url` and writes the filtered page to `out`. A refused page is written too, with no
/// tags added.
pub async fn fetch(
    client: &reqwest::Client,
    pool: &Pool,
    url: &str,
    out: &mut (impl AsyncWrite + Unpin),
) -> Result<Result<OwnedExtraction, Refusal>, Box<dyn Error + Send + Sync>> {
    let response = client.get(url).send().await?.error_for_status()?;
    // Browsers go by the last content type, and by the URL after any redirects.
    let header = response.headers().get_all(CONTENT_TYPE).iter().next_back().cloned();
    let content_type = header.as_ref().map(|value| String::from_utf8_lossy(value.as_bytes()));
    let url = response.url().clone();
    let hints = Hints::default().content_type(content_type.as_deref()).url(url.as_str());

    let mut page = pool.inject_stream(response.bytes_stream(), hints);
    let mut next = DropScripts::new(content_type.as_deref());
    while let Some(chunk) = page.try_next().await? {
        out.write_all(&next.write(&chunk)?).await?;
        out.flush().await?;
    }
    out.write_all(&next.end()?).await?;
    out.flush().await?;
    Ok(page.extraction().expect("the stream has ended"))
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct Manual;
