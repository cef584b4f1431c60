using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;
using Gridwright;

/// <summary>Each public method is a test. They run from the top of the repository.</summary>
static class Tests
{
    const string Hook = "S..\n##.\n##E\n";

    /// <summary>With the name of a class, it runs that one's Example instead.</summary>
    static void Main(string[] args)
    {
        if (args.Length > 0)
        {
            Type.GetType(args[0], throwOnError: true)!.GetMethod("Example")!.Invoke(null, null);
            return;
        }
        // Numbers must reach the library whatever the player's language.
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        culture.NumberFormat.NumberDecimalSeparator = ",";
        CultureInfo.CurrentCulture = culture;
        foreach (var test in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            test.Invoke(null, null);
            Console.WriteLine($"ok {test.Name}");
        }
    }

    static void Equal<T>(T expected, T actual)
    {
        if (!EqualityComparer<T>.Default.Equals(expected, actual)) throw new Exception($"{actual} is not {expected}");
    }

    static void Lists<T>(IEnumerable<T> actual, params T[] expected) =>
        Equal(string.Join(" ", expected), string.Join(" ", actual));

    static void Has(string text, string words) => Equal(words, text.Contains(words) ? words : text);

    static T Throws<T>(Action call, string words = "") where T : Exception
    {
        try { call(); }
        catch (T thrown)
        {
            Has(thrown.Message, words);
            return thrown;
        }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    public static void TheDeclarationsAreThoseOfTheHeader()
    {
        string header = File.ReadAllText("crates/gridwright-c/include/gridwright.h");
        var native = typeof(Map).Assembly.GetType("Gridwright.Native")!;
        foreach (var method in native.GetMethods(BindingFlags.NonPublic | BindingFlags.Static))
        {
            var declared = Regex.Match(header, $@"{method.Name}\(([^)]*)\);");
            Equal((method.Name, true), (method.Name, declared.Success));
            var arguments = declared.Groups[1].Value.Split(',').Where(argument => argument != "void");
            Lists(method.GetParameters().Select(it => KindOf(it.ParameterType)), arguments.Select(KindOf).ToArray());
        }
        Equal((8, 32, 32), (Marshal.SizeOf<Cell>(), Marshal.SizeOf<Robot>(), Marshal.SizeOf<Order>()));
        Has(Library.Version, ".");
    }

    static string KindOf(Type type) => type.IsValueType && type != typeof(IntPtr) ? type.Name : "word";

    static string KindOf(string argument) => argument.Trim().Split(' ')[0] switch
    {
        var type when argument.Contains('*') || type == "size_t" => "word",
        "int" or "int32_t" or "gw_heading" => nameof(Int32),
        "double" => nameof(Double),
        "gw_cell" => nameof(Cell),
        var other => other,
    };

    public static void ARouteTellsItsParts()
    {
        using var map = Map.FromText(Hook);
        var route = map.Route(map.Starts[0], map.Goals, new Rules { Turn = 5, Facing = Heading.N })!;
        Equal((14.0, 4, 2, "RFFRFF"), (route.Cost, route.Steps, route.Turns, route.Actions));
        Lists(route.Path, (0, 0), (1, 0), (2, 0), (2, 1), (2, 2));
        Lists(route.Waypoints, (0, 0), (2, 0), (2, 2));
        map.Close((2, 1));
        Equal(null, map.Route((0, 0), (2, 2)));
    }

    public static void MapsComeFromArraysFilesAndBytes()
    {
        Lists(Map.FromWalls(2, 1, new byte[] { 0, 7 }).Weights(), 1, 0);
        Equal(2.5, Map.FromWeights(1, 2, new[] { 1, 2.5 })[0, 1]);
        Equal(7, Map.FromText("1 7\n", new Options { ["weights"] = true })[1, 0]);
        var warehouse = Map.FromBytes(File.ReadAllBytes("examples/maps/warehouse.txt"));
        var rules = new Rules { Turn = 5 };
        warehouse.Optimize(rules);
        Equal((44, 11), (warehouse.Width, warehouse.Height));
        Equal(61, warehouse.Route(warehouse.Starts[0], warehouse.Goals, rules)!.Cost);
        var office = Map.FromFile("examples/maps/office.yaml");
        Equal((-1.5, -0.5), office.Centre(office.CellAt(-1.51, -0.49)));
    }

    public static void EachPropertyIsAnOptionOfItsCall()
    {
        using var map = Map.FromWalls(9, 9, new byte[81]);
        Cell start = (3, 3), goal = (5, 5);
        var calls = new (Func<Options> Make, Action<Options> Use)[]
        {
            (() => new RouteOptions(), options => map.Route(start, goal, (Rules)options)),
            (() => new FieldOptions(), options => map.FieldFrom(start, (Rules)options)),
            (() => new StepperOptions(), options => new Stepper(map, (StepperOptions)options).Dispose()),
        };
        var values = new object[]
        {
            true, 1.5, 1, 1UL, Heading.E, new[] { goal }, new[] { (0.5, 0.0), (-0.5, 0.5), (-0.5, -0.5) },
        };
        foreach (var (make, use) in calls)
        {
            foreach (var property in make().GetType().GetProperties().Where(it => it.DeclaringType != typeof(Options)))
            {
                using var options = make();
                object value = values.First(property.PropertyType.IsInstanceOfType);
                options["diagonal"] = property.Name is nameof(Rules.Corners) or nameof(Rules.DiagonalCost);
                property.SetValue(options, value);
                string name = Regex.Replace(property.Name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();
                Equal((value, value), (property.GetValue(options), options[name]));
                use(options);
            }
        }
    }

    public static void OptionsChangeAndCanBeTakenOut()
    {
        using var map = Map.FromText("...\n");
        using var options = new RouteOptions { Turn = 0.5, Via = new Cell[] { (2, 0) } };
        Equal(4, map.Route((0, 0), (1, 0), options)!.Cost);
        options.Reverse = double.PositiveInfinity;
        Equal((null, double.PositiveInfinity), (map.Route((0, 0), (1, 0), options), options.Reverse));
        options.Via = null;
        Equal(1, map.Route((0, 0), (1, 0), options)!.Cost);
    }

    public static void TablesFillNewArraysOrGivenOnes()
    {
        using var map = Map.FromText("....\n");
        Cell[] ends = { (0, 0), (3, 0) };
        var costs = new double[4];
        var nearest = new int[4];
        Equal(costs, map.Field(ends, costs: costs));
        Lists(costs, 0, 1, 1, 0);
        Lists(map.FieldFrom((0, 0), new FieldOptions { MaxCost = 2 }), 0, 1, 2, double.PositiveInfinity);
        Equal(16, map.Field(ends, new FieldOptions { ByHeading = true }).Length);
        Lists(map.Flow(ends, nearest: nearest), Heading.None, Heading.W, Heading.E, Heading.None);
        Lists(nearest, 0, 0, 1, 1);
        Lists(map.Matrix(ends, new Rules { ["threads"] = 1 }), 0, 3, 3, 0);
        Throws<GridwrightException>(() => map.Field(ends, costs: new double[3]), "a length of 4, not 3");
        Throws<ArgumentException>(() => map.Flow(ends, nearest: new int[3]), "a length of 4");
    }

    public static void EditsChangeRoutes()
    {
        using var map = Map.FromText("....\n");
        double? Cost() => map.Route((0, 0), (3, 0))?.Cost;
        map.SetWeights(new Cell[] { (1, 0), (2, 0) }, 0, 3);
        Equal(null, Cost());
        map.Open((1, 0), (2, 0));
        map[3, 0] = 2;
        Equal(6, Cost());
        map.SetArrow(Heading.W, (1, 0));
        Equal(null, Cost());
        map.SetArrow(Heading.None, (1, 0));
        map.SetMove(Heading.E, 10, (0, 0));
        map.AddLink((0, 0), (3, 0), 4);
        Equal((4, true, 15), (Cost(), map.RemoveLink((0, 0), (3, 0)), Cost()));
    }

    public static void RobotsAreSteppedAndHeld()
    {
        using var stepper = new Stepper(Map.FromText("......\n"), new StepperOptions { Rotate = true });
        Robot[] robots = { new Robot(1, (0, 0), (4, 0)), new Robot(ulong.MaxValue, (1, 0), (5, 0)) };
        var order = stepper.Step(robots)[0];
        Equal(('F', new Cell(1, 0), Heading.E), (order.Action, order.At, order.Facing));
        Equal((1UL, ulong.MaxValue, false), (order.Id, order.Follows, order.IsCutOff));
        Lists(stepper.Hold(ulong.MaxValue).Select(held => (held.Action, held.Follows)), ('.', null), ('.', null));
        for (int tick = 0; tick < 4; tick++) robots = robots.Zip(stepper.Step(robots), (a, b) => a.After(b)).ToArray();
        Lists(robots.Select(robot => robot.At), (4, 0), (5, 0));
        robots = new[] { new Robot(1, (0, 0)), new Robot(2, (3, 0), (5, 0), stays: true) };
        Lists(stepper.Step(robots).Select(idle => idle.Action), '.', '.');
    }

    public static void CommandsGiveJsonAndPictures()
    {
        var reply = Commands.OnText("check", "$A@aA>\n", new Options { ["consume"] = "all", ["picture"] = "svg" });
        Has(reply.Json, "\"verdict\":\"softlock\"");
        Has(Encoding.UTF8.GetString(reply.Picture!), "</svg>");
        Equal(null, Commands.OnFile("solve racetrack", "examples/judge/racetrack.in").Picture);
        Has(Commands.OnMap("route", Map.FromText(Hook), new Rules { ["to"] = (2, 0) }).Json, "\"cost\":2,");
        var fleet = new Options { ["actions"] = true };
        fleet.SetJson("robots", "[{\"start\": [0, 0], \"goal\": [2, 2]}]");
        Has(Commands.OnMap("fleet", Map.FromText(Hook), fleet).Json, "EESS");
    }

    public static void FailuresAreExceptions()
    {
        var map = Map.FromText(Hook);
        Equal(Status.File, Throws<GridwrightException>(() => Map.FromFile("지도.txt"), "지도.txt").Status);
        Equal(Status.Invalid, Throws<GridwrightException>(() => map.Route((0, 1), (0, 0)), "on a wall").Status);
        Equal(Status.TooLarge, Throws<GridwrightException>(() => Map.FromWalls(1 << 20, 1 << 20, new byte[0])).Status);
        Throws<GridwrightException>(() => map.Route((0, 0), (2, 2), new Rules { MinRun = -1 }), "min_run is -1");
        Throws<GridwrightException>(() => new Rules { Turn = double.NaN }, "turn is NaN");
        Throws<GridwrightException>(() => new Rules { Footprint = new[] { (double.NaN, 0.0) } }, "footprint");
        Throws<ArgumentException>(() => Map.FromText("S.\0E"), "zero");
        Throws<ArgumentException>(() => new Options { ["turn"] = map }, "SetJson");
        Throws<ArgumentNullException>(() => Map.FromText(null!));
        Throws<ArgumentNullException>(() => Map.FromWalls(1, 1, null!));
        map.Dispose();
        map.Dispose();
        Throws<ObjectDisposedException>(() => map.Route((0, 0), (2, 2)));
    }

    public static void AListenerHearsWarningsAndMayCallTheLibrary()
    {
        using var map = Map.FromWalls(9, 9, new byte[81]);
        var heard = new List<string>();
        void Listen(string warning) => heard.Add(warning + map[0, 0]);
        Library.Warning += Listen;
        var route = map.Route((0, 0), (8, 5), new Rules { Jumps = 1, Diagonal = true });
        Library.Warning -= Listen;
        Has(heard.Single(), "jumps");
        Equal((8, 5), route!.Path[^1]);
    }

    public static void ThreadsShareAMapAndATokenStopsThem()
    {
        using var map = Map.FromWalls(256, 256, new byte[256 * 256]);
        using var source = new CancellationTokenSource();
        using var rules = new Rules { Turn = 1, Cancellation = source.Token };
        Parallel.For(1, 256, x => Equal(x + 8, map.Route((0, 0), (x, 7), rules)!.Cost));
        var work = Task.Run(() => Throws<OperationCanceledException>(() =>
        {
            while (true) map.FieldFrom((0, 0), rules);
        }));
        source.Cancel();
        work.Wait();
        rules.Cancellation = CancellationToken.None;
        Equal(3, map.FieldFrom((0, 0), rules)[3]);
    }
}
