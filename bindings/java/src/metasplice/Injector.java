package metasplice;

import java.io.IOException;
import java.io.OutputStream;

/**
 * Takes a page in chunks and writes it, with its tags, to the next stream. The head is passed on at
 * once, and the rest when the page ends, since the tags may come from the body. Input that is not
 * HTML, and a page that is past a limit, pass through unchanged.
 */
public final class Injector extends OutputStream {
    private final OutputStream next;
    private final NativeStream stream;

    Injector(OutputStream next, NativeStream stream) {
        this.next = next;
        this.stream = stream;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] chunk, int offset, int length) throws IOException {
        pass(stream.write(chunk, offset, length));
    }

    @Override
    public void flush() throws IOException {
        next.flush();
    }

    /**
     * Ends the page, writes the rest of it, and gives what was found. The next stream stays open.
     *
     * @throws RefusalException if the page is past a limit; it has come out whole and unchanged
     * @throws IOException if the next stream fails, or the page has ended already
     */
    public Extraction finish() throws IOException {
        try {
            pass(stream.end(true));
            return stream.found();
        } finally {
            stream.release();
        }
    }

    /**
     * Gives the page up, as after a failed download: writes what it holds, with no tags.
     *
     * @throws IOException if the next stream fails, or the page has ended already
     */
    public void abandon() throws IOException {
        try {
            pass(stream.end(false));
        } finally {
            stream.release();
        }
    }

    /** Ends the page if it is still open, with no exception for a refusal. Closes the next stream. */
    @Override
    public void close() throws IOException {
        try (next) {
            if (stream.isOpen()) {
                pass(stream.end(true));
            }
        } finally {
            stream.release();
        }
    }

    private void pass(byte[] output) throws IOException {
        if (output.length > 0) {
            next.write(output);
        }
    }
}
