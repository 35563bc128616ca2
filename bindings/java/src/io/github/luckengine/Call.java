package io.github.luckengine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * One thread's native memory, for what goes into a call and what comes out. The layouts are
 * luck.h's. It uses buffers, since each read of a JNA pointer is a native call of its own.
 */
final class Call {
    private static final int COUNT_AT = 4, NUMBER_AT = 8, DATA_AT = 16, NAME_AT = 24, CELL = 32;
    private static final int ERROR_AT = 32, MEMORY_AT = 40, CAPACITY_AT = 48, REPLY_BYTES = 56;
    private static final int KEPT_BYTES = 1 << 12, MAX_BYTES = 256 << 20;
    private static final Value.Kind[] KINDS = Value.Kind.values();
    private static final ThreadLocal<Call> CURRENT = ThreadLocal.withInitial(Call::new);

    final Pointer reply = new Memory(REPLY_BYTES + Long.BYTES);
    /** Where a call leaves the handle that it makes. */
    final Pointer made = reply.share(REPLY_BYTES);

    private final ByteBuffer head = view(Pointer.nativeValue(reply), REPLY_BYTES + Long.BYTES);
    private ByteBuffer body = ByteBuffer.allocate(0);
    private long bodyAddress;
    private Memory input;
    private ByteBuffer inputView;
    private int next;

    private Call() {
        reply.clear(REPLY_BYTES);
        Library.watch(this, reply);
    }

    static Call current() {
        return CURRENT.get();
    }

    private static ByteBuffer view(long address, long size) {
        return new Pointer(address).getByteBuffer(0, size).order(ByteOrder.nativeOrder());
    }

    /** Taking the handle's owner keeps it from being cleaned during the call. */
    void check(int status, Object owner) {
        Reference.reachabilityFence(owner);
        if (status != 0) {
            long error = head.getLong(ERROR_AT);
            LuckException.Code[] codes = LuckException.Code.values();
            throw new LuckException(codes[Math.min(status, codes.length) - 1], error == 0 ? "out of memory" : new Pointer(error).getString(0, "UTF-8"));
        }
    }

    long handle(int status, Object owner) {
        check(status, owner);
        return head.getLong(REPLY_BYTES);
    }

    Value answer(int status, Object owner) {
        check(status, owner);
        if (head.getLong(MEMORY_AT) != bodyAddress || head.getLong(CAPACITY_AT) != body.capacity()) {
            bodyAddress = head.getLong(MEMORY_AT);
            body = bodyAddress == 0 ? ByteBuffer.allocate(0) : view(bodyAddress, head.getLong(CAPACITY_AT));
        }
        return read(head, 0);
    }

    private Value read(ByteBuffer from, int cell) {
        Value.Kind kind = KINDS[from.getInt(cell)];
        int count = from.getInt(cell + COUNT_AT);
        long address = from.getLong(cell + DATA_AT);
        int data = (int) (address - bodyAddress);
        if (kind != Value.Kind.LIST && kind != Value.Kind.RECORD) {
            return new Value(kind, from.getDouble(cell + NUMBER_AT), address == 0 ? null : text(data, count));
        }
        Value[] items = new Value[count];
        String[] names = kind == Value.Kind.RECORD ? new String[count] : null;
        for (int i = 0; i < count; i++) {
            items[i] = read(body, data + i * CELL);
            if (names != null) names[i] = terminated((int) (body.getLong(data + i * CELL + NAME_AT) - bodyAddress));
        }
        return new Value(names, items);
    }

    private String terminated(int start) {
        int end = start;
        while (body.get(end) != 0) end++;
        return text(start, end - start);
    }

    private String text(int start, int length) {
        byte[] bytes = new byte[length];
        body.get(start, bytes);
        return new String(bytes, UTF_8);
    }

    /** Writes values in a row, perhaps with names. They stay until the next write. */
    Pointer write(String[] names, Value... values) {
        if (values.length == 0) return null;
        reserve(extent(names, values));
        cells(names, values);
        return input;
    }

    Pointer write(byte[] bytes) {
        reserve(bytes.length + 8L);
        put(bytes);
        return input;
    }

    Pointer name(String text) {
        return write(nameBytes(text));
    }

    /** A name crosses as a C string, which a NUL would cut short. */
    private static byte[] nameBytes(String text) {
        if (text.indexOf(0) >= 0) throw new IllegalArgumentException("a name or an expression cannot hold a NUL");
        return text.getBytes(UTF_8);
    }

    private static long extent(String text) {
        return text == null ? 0 : 3L * text.length() + 8;
    }

    private static long extent(String[] names, Value[] values) {
        long size = 0;
        for (int i = 0; i < values.length; i++) {
            Value value = values[i];
            size += CELL + extent(value.text) + (names == null ? 0 : extent(names[i])) + (value.parts == null ? 0 : extent(value.names, value.parts));
            if (size > MAX_BYTES) throw Value.tooLarge();
        }
        return size;
    }

    private void reserve(long size) {
        if (input == null || size > input.size() || input.size() > KEPT_BYTES && size <= KEPT_BYTES) {
            Memory fresh = new Memory(Math.max(size, KEPT_BYTES));
            if (input != null) input.close();
            input = fresh;
            inputView = view(Pointer.nativeValue(input), input.size());
        }
        next = 0;
    }

    private void cells(String[] names, Value[] values) {
        int cell = next;
        next += values.length * CELL;
        for (int i = 0; i < values.length; i++, cell += CELL) {
            Value value = values[i];
            inputView.putInt(cell, value.kind().ordinal()).putDouble(cell + NUMBER_AT, value.nearest);
            inputView.putLong(cell + DATA_AT, value.text == null && value.parts == null ? 0 : Pointer.nativeValue(input) + next);
            if (value.text != null) inputView.putInt(cell + COUNT_AT, put(value.text.getBytes(UTF_8)));
            if (value.parts != null) {
                inputView.putInt(cell + COUNT_AT, value.parts.length);
                cells(value.names, value.parts);
            }
            if (names != null) {
                inputView.putLong(cell + NAME_AT, Pointer.nativeValue(input) + next);
                put(nameBytes(names[i]));
            }
        }
    }

    /** Writes a text and a NUL, keeps the next cell aligned, and returns the text's length. */
    private int put(byte[] text) {
        inputView.put(next, text).put(next + text.length, (byte) 0);
        next += (text.length + 8) & ~7;
        return text.length;
    }
}
