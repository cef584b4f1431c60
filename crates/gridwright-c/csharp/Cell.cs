#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Gridwright
{
    /// <summary>A column and a row, from (0, 0) at the top left. A pair of numbers converts to one.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Cell : IEquatable<Cell>
    {
        public readonly int X;
        public readonly int Y;

        public Cell(int x, int y) => (X, Y) = (x, y);

        public void Deconstruct(out int x, out int y) => (x, y) = (X, Y);

        public static implicit operator Cell((int X, int Y) pair) => new Cell(pair.X, pair.Y);

        public static bool operator ==(Cell a, Cell b) => a.Equals(b);

        public static bool operator !=(Cell a, Cell b) => !a.Equals(b);

        public bool Equals(Cell other) => X == other.X && Y == other.Y;

        public override bool Equals(object? other) => other is Cell cell && Equals(cell);

        public override int GetHashCode() => HashCode.Combine(X, Y);

        public override string ToString() => $"({X}, {Y})";
    }

    /// <summary>Clockwise from north, which is towards row 0.</summary>
    public enum Heading : sbyte
    {
        /// <summary>In a flow, the next move is a link.</summary>
        Link = -2,
        /// <summary>No arrow on a cell, or no move in a flow.</summary>
        None = -1,
        N, NE, E, SE, S, SW, W, NW,
    }
}
