package luck;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The notes of one restore. */
final class Notes {
  final List<Note> all = new ArrayList<>();
  private final Set<String> noted = new HashSet<>();

  void add(String kind, String name, String message) {
    all.add(new Note(kind, name, message));
  }

  /** Is for what may be met again and again in one list or bag. */
  void addOnce(String kind, String name, String message) {
    if (noted.add(message)) {
      add(kind, name, message);
    }
  }
}
