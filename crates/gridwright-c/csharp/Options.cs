#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Threading;
using static Gridwright.Library;

namespace Gridwright
{
    /// <summary>
    /// Options by name, in snake case. The classes that derive from it have them as properties. A call refuses
    /// any that it has no use for. Make them once and keep them: a route then spends no time on reading them.
    /// </summary>
    public class Options : IDisposable
    {
        private static readonly Options Defaults = new Options();

        private readonly Handle handle = new Handle(Native.gw_options_new(out var made), made, Native.gw_options_free);
        private readonly ConcurrentDictionary<string, object?> values = new ConcurrentDictionary<string, object?>();
        private CancellationTokenRegistration registration;

        /// <summary>Stops the calls that have these options, with an OperationCanceledException.</summary>
        public CancellationToken Cancellation
        {
            get => registration.Token;
            set
            {
                registration.Dispose();
                Check(Native.gw_options_cancel(handle, 0));
                registration = value.Register(() => Native.gw_options_cancel(handle, 1));
            }
        }

        /// <summary>
        /// A number, a flag, a string, a heading, a cell, a pair of doubles, or a list of cells or of such pairs.
        /// Null or false takes the option out.
        /// </summary>
        public object? this[string name]
        {
            get => values.TryGetValue(name, out var value) ? value : null;
            set
            {
                byte[] key = CString(name);
                Check(value switch
                {
                    null or false => Native.gw_options_set_json(handle, key, CString("null")),
                    true => Native.gw_options_set_flag(handle, key, 1),
                    string or Heading => Native.gw_options_set_text(handle, key, CString(value.ToString())),
                    double or float => Native.gw_options_set_number(handle, key, Convert.ToDouble(value)),
                    _ => Native.gw_options_set_json(handle, key, CString(Json(value))),
                });
                values[name] = value;
            }
        }

        /// <summary>Sets any option to a JSON value, such as a fleet's robots. The indexer does not show it.</summary>
        public void SetJson(string name, string json)
        {
            Check(Native.gw_options_set_json(handle, CString(name), CString(json)));
            values.TryRemove(name, out _);
        }

        public void Dispose()
        {
            registration.Dispose();
            handle.Dispose();
        }

        internal static Handle HandleOf(Options? options) => (options ?? Defaults).handle;

        private protected bool IsOn(string name) => this[name] is true;

        private protected double? Number(string name) =>
            this[name] is IConvertible number and not string ? number.ToDouble(null) : null;

        private static string Json(object? value) => value switch
        {
            sbyte or byte or short or ushort or int or uint or long or ulong or decimal =>
                Convert.ToString(value, CultureInfo.InvariantCulture),
            double number => number.ToString("R", CultureInfo.InvariantCulture),
            Cell cell => Json((cell.X, cell.Y)),
            ValueTuple<int, int> pair => $"[{Json(pair.Item1)},{Json(pair.Item2)}]",
            ValueTuple<double, double> pair => $"[{Json(pair.Item1)},{Json(pair.Item2)}]",
            System.Collections.IEnumerable list and not string =>
                $"[{string.Join(",", list.Cast<object>().Select(Json))}]",
            _ => throw new ArgumentException($"An option cannot hold this {value?.GetType().Name ?? "null"}; use SetJson."),
        };
    }

    /// <summary>The rules of movement, for routes, fields and matrices.</summary>
    public class Rules : Options
    {
        /// <summary>A move costs this times the weight of the cell entered. The default is 1.</summary>
        public double? Step { get => Number("step"); set => this["step"] = value; }
        /// <summary>The cost of a quarter turn. The default is 0.</summary>
        public double? Turn { get => Number("turn"); set => this["turn"] = value; }
        /// <summary>The cost of a half turn on the spot, which infinity forbids. The default is twice Turn.</summary>
        public double? Reverse
        {
            get => this["reverse"] is "never" ? double.PositiveInfinity : Number("reverse");
            set => this["reverse"] = value is double.PositiveInfinity ? "never" : (object?)value;
        }
        /// <summary>Allows moves against the heading, at this many times the cost.</summary>
        public double? Backing { get => Number("backing"); set => this["backing"] = value; }
        /// <summary>The heading before the first move.</summary>
        public Heading? Facing { get => this["facing"] as Heading?; set => this["facing"] = value; }
        /// <summary>The heading after the last move.</summary>
        public Heading? Arrive { get => this["arrive"] as Heading?; set => this["arrive"] = value; }
        /// <summary>Among the routes of least cost, takes one with the fewest turns.</summary>
        public bool FewestTurns { get => IsOn("fewest_turns"); set => this["fewest_turns"] = value; }
        /// <summary>Eight headings.</summary>
        public bool Diagonal { get => IsOn("diagonal"); set => this["diagonal"] = value; }
        /// <summary>A diagonal move costs this many times a straight one. The default is the root of 2.</summary>
        public double? DiagonalCost { get => Number("diagonal_cost"); set => this["diagonal_cost"] = value; }
        /// <summary>How many of the two cells beside a diagonal move may be walls. The default is 0.</summary>
        public int? Corners { get => (int?)Number("corners"); set => this["corners"] = value; }
        /// <summary>The mover is a square with this side, placed by its top left cell.</summary>
        public int? Size { get => (int?)Number("size"); set => this["size"] = value; }
        /// <summary>The corners of the body, in cells, or in metres on a ROS map.</summary>
        public IReadOnlyList<(double Forward, double Left)>? Footprint
        {
            get => this["footprint"] as IReadOnlyList<(double, double)>;
            set => this["footprint"] = value;
        }
        /// <summary>Every straight stretch has at least so many moves.</summary>
        public int? MinRun { get => (int?)Number("min_run"); set => this["min_run"] = value; }
        /// <summary>Every straight stretch has at most so many moves.</summary>
        public int? MaxRun { get => (int?)Number("max_run"); set => this["max_run"] = value; }
        /// <summary>Allows so many knight jumps.</summary>
        public int? Jumps { get => (int?)Number("jumps"); set => this["jumps"] = value; }
        /// <summary>Allows so many moves into a wall.</summary>
        public int? Breaks { get => (int?)Number("breaks"); set => this["breaks"] = value; }
    }

    /// <summary>The rules, and what only a route takes.</summary>
    public sealed class RouteOptions : Rules
    {
        /// <summary>Ends on the cheapest open cell within this distance of the goal, which may be a wall.</summary>
        public double? Within { get => Number("within"); set => this["within"] = value; }
        /// <summary>If there is no route, goes as near to the goal as possible.</summary>
        public bool Near { get => IsOn("near"); set => this["near"] = value; }
        /// <summary>A start or goal on a wall counts as open.</summary>
        public bool OpenEnds { get => IsOn("open_ends"); set => this["open_ends"] = value; }
        /// <summary>Cells to pass on the way, as listed when assigned. With "metres", use the indexer.</summary>
        public IReadOnlyList<Cell>? Via { get => this["via"] as IReadOnlyList<Cell>; set => this["via"] = value; }
        /// <summary>Passes the cells of Via in the best order.</summary>
        public bool AnyOrder { get => IsOn("any_order"); set => this["any_order"] = value; }
        /// <summary>Gives waypoints that are joined by clear straight lines at any angle.</summary>
        public bool Smooth { get => IsOn("smooth"); set => this["smooth"] = value; }
    }

    /// <summary>The rules, and what only fields, flows and matrices take.</summary>
    public sealed class FieldOptions : Rules
    {
        /// <summary>Cells that cost more count as having no route, and are not searched.</summary>
        public double? MaxCost { get => Number("max_cost"); set => this["max_cost"] = value; }
        /// <summary>A field or a flow has a layer for each heading faced, clockwise from north.</summary>
        public bool ByHeading { get => IsOn("by_heading"); set => this["by_heading"] = value; }
    }

    /// <summary>How a stepper plans.</summary>
    public sealed class StepperOptions : Options
    {
        /// <summary>Robots move only forward, and take a tick for each quarter turn.</summary>
        public bool Rotate { get => IsOn("rotate"); set => this["rotate"] = value; }
        /// <summary>The milliseconds that a step may take. The default is 20.</summary>
        public double? TickMs { get => Number("tick_ms"); set => this["tick_ms"] = value; }
        /// <summary>Seeds the random choices. The default is 0.</summary>
        public ulong? Seed { get => this["seed"] as ulong?; set => this["seed"] = value; }
        /// <summary>Uses at most so many threads. The default is one for each core.</summary>
        public int? Threads { get => (int?)Number("threads"); set => this["threads"] = value; }
    }
}
