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

    Family family() {
        return number() == 0 ? Family.MICRODATA : Family.JSONLD;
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

    /** The page with the library's change; the same array if there is none. */
    byte[] splice(byte[] page) {
        int before = (int) number();
        int after = (int) number();
        int length = (int) number();
        if (length == 0 && before + after == page.length) {
            return page;
        }
        byte[] output = new byte[Math.addExact(before + after, length)];
        System.arraycopy(page, 0, output, 0, before);
        bytes.get(output, before, length);
        System.arraycopy(page, page.length - after, output, before + length, after);
        return output;
    }
}
