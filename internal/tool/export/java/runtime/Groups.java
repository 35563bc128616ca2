package luck;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Maps of lists, for which old Android has no help. */
final class Groups {
  private Groups() {}

  static <K, T> void add(Map<K, List<T>> groups, K key, T item) {
    if (!groups.containsKey(key)) {
      groups.put(key, new ArrayList<T>());
    }
    groups.get(key).add(item);
  }

  static <K, T> List<T> get(Map<K, List<T>> groups, K key) {
    return groups.containsKey(key) ? groups.get(key) : Collections.<T>emptyList();
  }
}
