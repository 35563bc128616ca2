package luck;

import java.util.LinkedHashMap;
import java.util.Map;

/** What a pack says of a declaration, for tooltips. */
public final class Info {
  private final Program.Declaration declaration;

  Info(Program.Declaration declaration) {
    this.declaration = declaration;
  }

  public String kind() {
    return declaration.kind;
  }

  public String name() {
    return declaration.name;
  }

  public String doc() {
    return declaration.doc;
  }

  /** Returns them by key, such as "name", "name.ru" or "icon". */
  public Map<String, Value> annotations() {
    Map<String, Value> annotations = new LinkedHashMap<>();
    for (Map.Entry<String, Object> each : declaration.annotations.entrySet()) {
      annotations.put(each.getKey(), new Value(each.getValue()));
    }
    return annotations;
  }
}
