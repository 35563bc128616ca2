using System;
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;
using LuckEngine;

// Does, with luck loaded, what the runtime does by signals. A fault here most often ends the process.
static class Signals
{
    static volatile int zero;
    static volatile string nothing;

    static void Main()
    {
        zero = 0;
        nothing = null;
        using (Pack pack = Pack.Parse("a.luck", "rule hit = { a: d20, b: sum(3 of d6) }"))
        using (Actor actor = pack.NewActor(1))
        {
            // Twice, since one fault can leave the signal of the next blocked.
            CatchFaults();
            CatchFaults();
            var stranger = new Thread(CatchFaults);
            stranger.Start();
            stranger.Join();
            Console.WriteLine("faults are caught, on threads that have and have not called luck");

            // The runtime installs its handler of SIGCHLD only now, for the first child.
            RollDuring(actor, StartChildren);
            Console.WriteLine("child processes and collections leave the answers right");
        }
    }

    static void CatchFaults()
    {
        Expect<DivideByZeroException>(() => 1 / zero);
        Expect<ArithmeticException>(() => (int.MinValue + zero) / (zero - 1));
        Expect<NullReferenceException>(() => nothing.Length);
    }

    static void Expect<T>(Func<int> fault) where T : Exception
    {
        try
        {
            fault();
        }
        catch (T)
        {
            return;
        }
        throw new InvalidOperationException("there was no " + typeof(T).Name);
    }

    static void StartChildren()
    {
        for (int i = 0; i < 300; i++)
        {
            using (var child = Process.Start(new ProcessStartInfo("true") { UseShellExecute = false })) child.WaitForExit();
            if (i % 30 == 0) GC.Collect();
        }
    }

    static void RollDuring(Actor actor, Action work)
    {
        Task task = Task.Run(work);
        while (!task.IsCompleted)
        {
            actor.RollMany("hit", 200);
            double? mean = actor.Odds("hit.a + hit.b").Mean;
            if (mean != 10.5 + 10.5) throw new InvalidOperationException("the mean of d20 + 3d6 came out as " + mean);
        }
        task.Wait();
    }
}
