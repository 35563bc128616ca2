package luck;

/** A table's row. There is one object for each. */
final class Row {
  final Program.Table table;
  final int index;

  Row(Program.Table table, int index) {
    this.table = table;
    this.index = index;
  }

  Object cell(int column) {
    return table.cells[column][index];
  }
}
