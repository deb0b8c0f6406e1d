//! A program of its own, which is built against each version of the library that is to be timed.
//! So it may use only the standard library and the API of the first release.
//!
//! Its argument is a job, and it takes orders on standard input, one to a line:
//!
//! - `page LENGTH` and then the bytes: keeps a page.
//! - `time FROM TO`: does the job on these pages, and prints nanoseconds and a checksum for each.

use std::{
    env,
    hint::black_box,
    io::{self, BufRead, BufWriter, Read, Write},
    time::Instant,
};

use metasplice::{Engine, Hints, Mapping, Options};

/// As in the rows against other parsers.
const CHUNK: usize = 16 << 10;

pub fn main() -> io::Result<()> {
    let job = env::args().nth(1).expect("a job: Whole, Articles or Extractor");
    let mut options = Options::default();
    options.mapping = (job == "Articles").then(|| Mapping::builtin("articles").unwrap());
    let (mut engine, mut output, mut pages) = (Engine::new(options), Vec::new(), Vec::new());
    let convert = if job == "Extractor" { extractor } else { whole };

    let (mut orders, mut answers) = (io::stdin().lock(), BufWriter::new(io::stdout().lock()));
    while let Some(order) = (&mut orders).lines().next().transpose()? {
        let number = |word: &str| word.parse::<usize>().expect("a number");
        match order.split(' ').collect::<Vec<_>>()[..] {
            ["page", length] => {
                let mut page = vec![0; number(length)];
                orders.read_exact(&mut page)?;
                pages.push(page);
            }
            ["time", from, to] => {
                for page in &pages[number(from)..number(to)] {
                    let start = Instant::now();
                    let checksum = convert(&mut engine, page, &mut output);
                    writeln!(answers, "{} {checksum}", start.elapsed().as_nanos())?;
                }
                answers.flush()?;
            }
            _ => panic!("no such order: {order}"),
        }
    }
    Ok(())
}

fn whole(engine: &mut Engine, page: &[u8], output: &mut Vec<u8>) -> usize {
    output.clear();
    let spliced = engine.process(page).unwrap();
    spliced.write_to(output).unwrap();
    spliced.tags().len() + black_box(output).len()
}

fn extractor(engine: &mut Engine, page: &[u8], _: &mut Vec<u8>) -> usize {
    let mut extractor = engine.extractor(Hints::default());
    page.chunks(CHUNK).for_each(|chunk| extractor.write_all(chunk).unwrap());
    extractor.finish().unwrap().tags().len()
}
