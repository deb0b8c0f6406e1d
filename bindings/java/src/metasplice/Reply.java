package metasplice;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads what {@code native/src/reply.rs} writes. */
final class Reply {
    private final ByteBuffer bytes;

    Reply(byte[] bytes) {
        this.bytes = ByteBuffer.wrap(bytes);
    }

    long number() {
        return bytes.getLong();
    }

    String string() {
        int length = (int) number();
        int start = bytes.position();
        bytes.position(start + length);
        return new String(bytes.array(), start, length, StandardCharsets.UTF_8);
    }

    <T> List<T> list(Supplier<T> element) {
        List<T> list = new ArrayList<>();
        for (long left = number(); left > 0; left--) {
            list.add(element.get());
        }
        return Collections.unmodifiableList(list);
    }

    <T> Optional<T> optional(Supplier<T> value) {
        return number() == 0 ? Optional.empty() : Optional.of(value.get());
    }

    /** The page with the block in it; the same array if there is none. */
    byte[] splice(byte[] page) {
        int offset = (int) number();
        int length = (int) number();
        if (length == 0) {
            return page;
        }
        byte[] output = new byte[Math.addExact(page.length, length)];
        System.arraycopy(page, 0, output, 0, offset);
        bytes.get(output, offset, length);
        System.arraycopy(page, offset, output, offset + length, page.length - offset);
        return output;
    }
}
