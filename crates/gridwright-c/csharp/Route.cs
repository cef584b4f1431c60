#nullable enable
using static Gridwright.Library;

namespace Gridwright
{
    /// <summary>A cheapest route. It holds no native memory.</summary>
    public sealed class Route
    {
        public double Cost { get; }
        /// <summary>The number of moves. A jump or a link is one.</summary>
        public int Steps { get; }
        /// <summary>The number of changes of heading, of any angle.</summary>
        public int Turns { get; }
        /// <summary>Every cell from the first to the last, both included.</summary>
        public Cell[] Path { get; }
        /// <summary>The two ends, and each cell where the direction changes.</summary>
        public Cell[] Waypoints { get; }
        /// <summary>F forward, B back, R and L a quarter turn, r and l an eighth, U a half, J a jump, T a link.</summary>
        public string Actions { get; }

        internal Route(Handle route)
        {
            Check(Native.gw_route_cost(route, out double cost));
            Check(Native.gw_route_steps(route, out var steps));
            Check(Native.gw_route_turns(route, out var turns));
            Check(Native.gw_route_path(route, out var path, out var pathCount));
            Check(Native.gw_route_waypoints(route, out var waypoints, out var waypointCount));
            Check(Native.gw_route_actions(route, out var actions));
            (Cost, Steps, Turns, Actions) = (cost, (int)steps, (int)turns, Text(actions));
            (Path, Waypoints) = (Copy<Cell>(path, pathCount), Copy<Cell>(waypoints, waypointCount));
        }
    }
}
