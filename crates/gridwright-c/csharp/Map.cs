#nullable enable
using System;
using static Gridwright.Library;
using static Gridwright.Options;

namespace Gridwright
{
    /// <summary>
    /// A grid that is ready for searches. Any thread may search or edit it, also while others do.
    /// Its tables go row by row, so a cell is at [y * Width + x].
    /// </summary>
    // Unity has a Grid of its own, and Godot a GridMap.
    public sealed class Map : IDisposable
    {
        internal readonly Handle Handle;

        public int Width { get; }
        public int Height { get; }
        /// <summary>The cells that the map marks as starts, such as the S of a text.</summary>
        public Cell[] Starts { get; }
        /// <summary>The cells that the map marks as goals, such as each E of a text.</summary>
        public Cell[] Goals { get; }

        private Map(Status status, IntPtr made)
        {
            Handle = new Handle(status, made, Native.gw_grid_free);
            Check(Native.gw_grid_size(Handle, out int width, out int height));
            Check(Native.gw_grid_starts(Handle, out var starts, out var startCount));
            Check(Native.gw_grid_goals(Handle, out var goals, out var goalCount));
            (Width, Height) = (width, height);
            (Starts, Goals) = (Copy<Cell>(starts, startCount), Copy<Cell>(goals, goalCount));
        }

        /// <summary>From a map of characters, in which # is a wall, or of numbers, or from Moving AI.</summary>
        public static Map FromText(string text, Options? options = null) =>
            new Map(Native.gw_grid_from_text(CString(text), HandleOf(options), out var made), made);

        /// <summary>All but 0 is a wall.</summary>
        public static Map FromWalls(int width, int height, byte[] walls) =>
            new Map(Native.gw_grid_from_walls(width, height, walls, Length(walls), out var made), made);

        /// <summary>From what it costs to enter each cell. 0 is a wall.</summary>
        public static Map FromWeights(int width, int height, double[] weights) =>
            new Map(Native.gw_grid_from_weights(width, height, weights, Length(weights), out var made), made);

        /// <summary>From a map file of any kind.</summary>
        public static Map FromFile(string path, Options? options = null) =>
            new Map(Native.gw_grid_from_file(CString(path), HandleOf(options), out var made), made);

        /// <summary>From what such a file would hold, such as an asset of a game.</summary>
        public static Map FromBytes(byte[] bytes, Options? options = null) =>
            new Map(Native.gw_grid_from_bytes(bytes, Length(bytes), HandleOf(options), out var made), made);

        public void Dispose() => Handle.Dispose();

        /// <summary>What it costs to enter a cell: 0 for a wall, and 1 for an ordinary cell.</summary>
        public double this[int x, int y]
        {
            get
            {
                Check(Native.gw_grid_weight(Handle, (x, y), out double weight));
                return weight;
            }
            set => Check(Native.gw_grid_set_weight(Handle, (x, y), value));
        }

        /// <summary>A copy of every cell's weight.</summary>
        public double[] Weights()
        {
            var weights = new double[Width * Height];
            Check(Native.gw_grid_weights(Handle, weights, weights.Length));
            return weights;
        }

        /// <summary>On a ROS map, the cell that holds a point in metres.</summary>
        public Cell CellAt(double x, double y)
        {
            Check(Native.gw_grid_cell_at(Handle, x, y, out var cell));
            return cell;
        }

        /// <summary>On a ROS map, the centre of a cell in metres.</summary>
        public (double X, double Y) Centre(Cell cell)
        {
            Check(Native.gw_grid_centre(Handle, cell, out double x, out double y));
            return (x, y);
        }

        /// <summary>Sets a weight for each cell, or one for all. An edit is made whole or not at all.</summary>
        public void SetWeights(Cell[] cells, params double[] weights) =>
            Check(Native.gw_grid_set_weights(Handle, cells, Length(cells), weights, Length(weights)));

        /// <summary>Makes the cells walls.</summary>
        public void Close(params Cell[] cells) => SetWeights(cells, 0);

        /// <summary>Makes the walls among the cells ordinary cells. The others keep their weights.</summary>
        public void Open(params Cell[] cells) => Check(Native.gw_grid_open(Handle, cells, Length(cells)));

        /// <summary>Makes the cells one-way, or with Heading.None takes their arrows away.</summary>
        public void SetArrow(Heading heading, params Cell[] cells) =>
            Check(Native.gw_grid_set_arrow(Handle, cells, Length(cells), (int)heading));

        /// <summary>Multiplies the cost of leaving each cell in a direction. A factor of 0 forbids it.</summary>
        public void SetMove(Heading direction, double factor, params Cell[] cells) =>
            Check(Native.gw_grid_set_move(Handle, cells, Length(cells), (int)direction, factor));

        /// <summary>Adds a one-way move between two open cells, such as a lift.</summary>
        public void AddLink(Cell from, Cell to, double cost) => Check(Native.gw_grid_add_link(Handle, from, to, cost));

        /// <summary>Says whether there was such a link.</summary>
        public bool RemoveLink(Cell from, Cell to)
        {
            Check(Native.gw_grid_remove_link(Handle, from, to, out int wasThere));
            return wasThere != 0;
        }

        /// <summary>Makes later routes under these rules faster. Other calls on the map wait for it.</summary>
        public void Optimize(Rules? rules = null) => Check(Native.gw_grid_optimize(Handle, HandleOf(rules)));

        /// <summary>A cheapest route, or null if there is none. An end on a wall is an exception.</summary>
        public Route? Route(Cell start, Cell goal, Rules? rules = null) => Route(start, new[] { goal }, rules);

        /// <summary>A cheapest route to any of the goals, or null if there is none.</summary>
        public Route? Route(Cell start, Cell[] goals, Rules? rules = null)
        {
            var status = Native.gw_grid_route(Handle, start, goals, Length(goals), HandleOf(rules), out var made);
            using var route = new Handle(status, made, Native.gw_route_free);
            return route.IsInvalid ? null : new Route(route);
        }

        /// <summary>The cost from each cell to the nearest goal, or infinity. It fills any array that is given.</summary>
        public double[] Field(Cell[] goals, Rules? rules = null, double[]? costs = null)
        {
            costs ??= new double[FieldLength(rules)];
            Check(Native.gw_grid_field(Handle, goals, Length(goals), HandleOf(rules), costs, costs.Length));
            return costs;
        }

        /// <summary>The same for the cost from a start to each cell.</summary>
        public double[] FieldFrom(Cell start, Rules? rules = null, double[]? costs = null)
        {
            costs ??= new double[FieldLength(rules)];
            Check(Native.gw_grid_field_from(Handle, start, HandleOf(rules), costs, costs.Length));
            return costs;
        }

        /// <summary>
        /// The next move from each cell towards the nearest goal. It fills any arrays that are given, and
        /// <paramref name="nearest"/> with the index of that goal, or -1.
        /// </summary>
        public Heading[] Flow(Cell[] goals, Rules? rules = null, Heading[]? directions = null, int[]? nearest = null)
        {
            directions ??= new Heading[FieldLength(rules)];
            if (nearest != null && nearest.Length != directions.Length)
            {
                throw new ArgumentException($"It must have a length of {directions.Length}.", nameof(nearest));
            }
            Check(Native.gw_grid_flow(
                Handle, goals, Length(goals), HandleOf(rules), directions, nearest, directions.Length));
            return directions;
        }

        /// <summary>The cost between every two stations, or infinity, at [from * stations.Length + to].</summary>
        public double[] Matrix(Cell[] stations, Rules? rules = null)
        {
            var costs = new double[checked(Length(stations) * stations.Length)];
            Check(Native.gw_grid_matrix(Handle, stations, stations.Length, HandleOf(rules), costs, costs.Length));
            return costs;
        }

        private int FieldLength(Rules? rules) =>
            checked(Width * Height * (rules?["by_heading"] is true ? rules.Diagonal ? 8 : 4 : 1));
    }
}
