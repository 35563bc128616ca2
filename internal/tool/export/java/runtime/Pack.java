package luck;

import java.util.ArrayList;
import java.util.List;

/**
 * A game's luck rules, which any number of actors and threads share.
 *
 * @param <A> the class of its actors, which has the typed names
 */
public final class Pack<A extends Actor> {
  private final Program program;
  private final Maker<A> maker;

  interface Maker<A> {
    A make(Holder inner);
  }

  /**
   * An actor from a save.
   *
   * @param <A> the class of the actor
   */
  public static final class Restored<A> {
    private final A actor;
    private final List<Note> notes;

    Restored(A actor, List<Note> notes) {
      this.actor = actor;
      this.notes = notes;
    }

    public A actor() {
      return actor;
    }

    /** Returns what did not carry over, if the pack has changed. */
    public List<Note> notes() {
      return notes;
    }
  }

  Pack(String data, Maker<A> maker) {
    program = DataReader.read(data);
    this.maker = maker;
  }

  /** Derives the seed of one chest or monster from its world's seed and a name. */
  public static long seed(long world, String name) {
    return Draws.mix(Draws.key(world) + Draws.hash(name));
  }

  /** Loads what luck export --data wrote, under the same typed names. Actors move to it by save and restore. */
  public Pack<A> load(String data) {
    return new Pack<>(data, maker);
  }

  /** Returns an actor with the pack's defaults. */
  public A newActor(long seed) {
    return maker.make(new Holder(new Machine(program, seed)));
  }

  /** Opens a save. */
  public Restored<A> restore(String save) {
    Restorer restorer = new Restorer(program, new SaveFile(save));
    return new Restored<>(maker.make(restorer.actor), restorer.notes.all);
  }

  /** Returns the game's title, as its name, with its documentation. */
  public Info game() {
    return new Info(program.game);
  }

  public Info info(String name) {
    return new Info(program.declaration(name));
  }

  /** Returns a record for each row, with a field for each column. */
  public List<Value> table(String name) {
    Program.Table table = program.table(name);
    List<Value> rows = new ArrayList<>();
    for (Object row : table.rows.items) {
      List<Object> cells = new ArrayList<>();
      for (int column = 0; column < table.cells.length; column++) {
        cells.add(((Row) row).cell(column));
      }
      rows.add(new Value(Shape.record(table.columns, cells)));
    }
    return rows;
  }
}
