#nullable enable
using System;
using static Gridwright.Library;
using static Gridwright.Options;

namespace Gridwright
{
    /// <summary>The command line's commands, whose flags are the options in snake case.</summary>
    public static class Commands
    {
        /// <summary>Runs "route", "field" or "fleet".</summary>
        public static Reply OnMap(string command, Map map, Options? options = null)
        {
            var grid = (map ?? throw new ArgumentNullException(nameof(map))).Handle;
            return new Reply(Native.gw_run_on_grid(CString(command), grid, HandleOf(options), out var made), made);
        }

        /// <summary>Runs "check", "check_each", "simulate", "fleet", or one such as "solve racetrack".</summary>
        public static Reply OnFile(string command, string path, Options? options = null) =>
            new Reply(Native.gw_run_on_file(CString(command), CString(path), HandleOf(options), out var made), made);

        /// <summary>The same on what such a file would hold.</summary>
        public static Reply OnBytes(string command, byte[] bytes, Options? options = null)
        {
            var status = Native.gw_run_on_bytes(CString(command), bytes, Length(bytes), HandleOf(options), out var made);
            return new Reply(status, made);
        }

        /// <summary>The same on a file's text.</summary>
        public static Reply OnText(string command, string text, Options? options = null) =>
            OnBytes(command, Bytes(text), options);
    }

    /// <summary>What a command answers. It holds no native memory.</summary>
    public sealed class Reply
    {
        /// <summary>What the command line prints with --json.</summary>
        public string Json { get; }
        /// <summary>The content of a file, if the option "picture" was "png", "svg" or "html".</summary>
        public byte[]? Picture { get; }

        internal Reply(Status status, IntPtr made)
        {
            using var reply = new Handle(status, made, Native.gw_reply_free);
            Check(Native.gw_reply_json(reply, out var json));
            Check(Native.gw_reply_picture(reply, out var picture, out var length));
            (Json, Picture) = (Text(json), picture == IntPtr.Zero ? null : Copy<byte>(picture, length));
        }
    }
}
