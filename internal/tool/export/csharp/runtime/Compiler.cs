namespace LuckRuntime.Engine
{
    using System.Runtime.CompilerServices;

    /// <summary>A compiled expression.</summary>
    internal delegate Value Code(Machine m);

    /// <summary>Turns the program's nodes into closures.</summary>
    internal static class Compiler
    {
        private const int LevelsPerStackCheck = 32;

        public static Program Load(string data)
        {
            Program program = DataReader.Read(data);
            foreach (Query query in program.Queries) query.Run = Compile(query.Body, program, 1);
            return program;
        }

        private static Code Compile(Node node, Program program, int level)
        {
            var operands = new Code[node.Operands.Length];
            for (int i = 0; i < operands.Length; i++) operands[i] = Compile(node.Operands[i], program, level + 1);
            var form = new Form(program, node, operands);
            Code code = Operators.Compile(form) ?? Lists.Compile(form) ?? RandomForms.Compile(form) ?? Control.Compile(form)
                ?? throw LuckException.Failed("this runtime has no operator " + node.Operator, node.Place);
            return level % LevelsPerStackCheck == 0 ? WithStackCheck(code) : code;
        }

        // On .NET, a stack that overflows ends the process.
        private static Code WithStackCheck(Code code) => m =>
        {
            RuntimeHelpers.EnsureSufficientExecutionStack();
            return code(m);
        };
    }

    /// <summary>A node with its operands compiled, and what the files of operators share.</summary>
    internal sealed class Form
    {
        public readonly Program Program;
        public readonly Node Node;
        public readonly Code[] Operands;

        public Form(Program program, Node node, Code[] operands)
        {
            Program = program;
            Node = node;
            Operands = operands;
        }

        /// <summary>Judges a count, which a node gave.</summary>
        public static Num CountOf(Num x, Node from) =>
            x.IsWhole && x.N >= 0 ? x : throw LuckException.Failed("a count must be a whole number, 0 or more, but this is " + Spelling.Brief(x), from.Place);

        public static int AtMost(Num x, Node from, int most) => CountOf(x, from) > most ? most : (int)x.N;

        public static int CheckLength(Num length, string place) =>
            length > Limits.Items ? throw LuckException.Limit("this list would have more than 100000 items", place) : (int)length.N;

        public static Value CheckSize(Value value, string place) =>
            value.Size <= Limits.Steps ? value : throw LuckException.Limit("this value has more than 1000000 parts", place);

        /// <summary>It is null if the node has no such operand.</summary>
        public Code Operand(int index) => index < Operands.Length ? Operands[index] : null;
    }
}
