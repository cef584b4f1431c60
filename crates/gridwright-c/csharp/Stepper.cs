#nullable enable
using System;
using System.Runtime.InteropServices;
using static Gridwright.Library;

namespace Gridwright
{
    /// <summary>A robot as it is at the start of a tick.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Robot
    {
        private const uint IdleFlag = 1, StaysFlag = 2;

        /// <summary>Any number by which it is known from tick to tick.</summary>
        public readonly ulong Id;
        public readonly Cell At;
        private readonly Cell goal;
        private readonly int facing;
        private readonly uint flags;

        /// <summary>With no goal it only gives way. One that stays cannot act now, and others go round it.</summary>
        public Robot(ulong id, Cell at, Cell? goal = null, Heading facing = Heading.E, bool stays = false)
        {
            (Id, At, this.goal, this.facing) = (id, at, goal ?? at, (int)facing);
            flags = (goal == null ? IdleFlag : 0) | (stays ? StaysFlag : 0);
        }

        public Cell? Goal => (flags & IdleFlag) == 0 ? goal : (Cell?)null;
        public Heading Facing => (Heading)facing;
        public bool Stays => (flags & StaysFlag) != 0;

        /// <summary>The same robot, once it has carried out its order.</summary>
        public Robot After(Order order) => new Robot(Id, order.At, Goal, order.Facing, Stays);
    }

    /// <summary>What one robot is to do in a tick.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Order
    {
        private const ushort FollowsFlag = 1, CutOffFlag = 2;

        public readonly ulong Id;
        private readonly ulong follows;
        /// <summary>Where the action leaves the robot.</summary>
        public readonly Cell At;
        private readonly int facing;
        private readonly ushort flags;
        private readonly byte action;

        /// <summary>'.' to wait, and else N, E, S or W, or for robots that rotate F, R or L.</summary>
        public char Action => (char)action;
        /// <summary>The way that the robot then faces.</summary>
        public Heading Facing => (Heading)facing;
        /// <summary>The robot whose cell it enters. It must not move unless that one does.</summary>
        public ulong? Follows => (flags & FollowsFlag) != 0 ? follows : (ulong?)null;
        /// <summary>It has been found that no route leads to its goal.</summary>
        public bool IsCutOff => (flags & CutOffFlag) != 0;
    }

    /// <summary>Plans for a fleet one tick at a time, from where the robots really are.</summary>
    public sealed class Stepper : IDisposable
    {
        private readonly Handle handle;
        private int lastCount;

        /// <summary>For the cells as they are now. Later edits of the map do not reach it.</summary>
        public Stepper(Map map, StepperOptions? options = null)
        {
            var grid = (map ?? throw new ArgumentNullException(nameof(map))).Handle;
            var status = Native.gw_stepper_new(grid, Options.HandleOf(options), out var made);
            handle = new Handle(status, made, Native.gw_stepper_free);
        }

        /// <summary>An order for each of all the robots on the map. It fills any array that is given.</summary>
        public Order[] Step(Robot[] robots, Order[]? orders = null)
        {
            lastCount = Length(robots);
            orders ??= new Order[robots.Length];
            Check(Native.gw_stepper_step(handle, robots, robots.Length, orders, orders.Length));
            return orders;
        }

        /// <summary>The last step's orders, once these robots wait, and all that would run into one that waits.</summary>
        public Order[] Hold(params ulong[] ids)
        {
            var orders = new Order[lastCount];
            Check(Native.gw_stepper_hold(handle, ids, Length(ids), orders, orders.Length));
            return orders;
        }

        public void Dispose() => handle.Dispose();
    }
}
