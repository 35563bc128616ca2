package io.github.luckengine;

/** A call that failed, and so changed nothing. */
public final class LuckException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Why a call failed. */
    public enum Code {
        /** A mistake in a pack, a save or a call, or a roll that failed. */
        FAILED,
        /** The input may be sound, but is past a stated limit. */
        LIMIT,
        /** The pack or actor was closed. */
        BAD_HANDLE,
        /** A fault in luck itself. */
        INTERNAL,
    }

    private final Code code;

    LuckException(Code code, String message) {
        super(message);
        this.code = code;
    }

    /** Returns why it failed. */
    public Code code() {
        return code;
    }
}
