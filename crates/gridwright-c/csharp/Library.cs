#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Gridwright
{
    /// <summary>How a call ended. Later releases may add failures.</summary>
    public enum Status { Ok, NoRoute, Invalid, TooLarge, File, Interrupted, Internal }

    /// <summary>Why a question has no answer. The message names options in snake case, such as min_run.</summary>
    public sealed class GridwrightException : Exception
    {
        public Status Status { get; }

        internal GridwrightException(Status status, string message) : base(message) => Status = status;
    }

    /// <summary>What concerns the whole native library.</summary>
    public static class Library
    {
        private static readonly Encoding Utf8 = new UTF8Encoding(false, throwOnInvalidBytes: true);

        /// <summary>Tells of what a call did not understand, or had to do slowly, on that call's thread.</summary>
        public static event Action<string>? Warning;

        /// <summary>The release of the native library, such as "0.1.0".</summary>
        public static string Version => Text(Native.gw_version());

        /// <summary>Must directly follow its call, since the next one replaces the thread's messages.</summary>
        internal static void Check(Status status)
        {
            Exception? failure = status switch
            {
                Status.Ok or Status.NoRoute => null,
                Status.Interrupted => new OperationCanceledException(),
                _ => new GridwrightException(status, Text(Native.gw_last_error())),
            };
            if (Warning is { } listeners && Text(Native.gw_last_warnings()) is { Length: > 0 } warnings)
            {
                foreach (string warning in warnings.TrimEnd('\n').Split('\n')) listeners(warning);
            }
            if (failure != null) throw failure;
        }

        internal static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text);

        internal static byte[] Bytes(string text) => Utf8.GetBytes(text);

        internal static byte[] CString(string text) =>
            (text ?? throw new ArgumentNullException(nameof(text))).Contains('\0')
                ? throw new ArgumentException("C would end this string at its zero character.")
                : Bytes(text + '\0');

        internal static int Length(Array items) => (items ?? throw new ArgumentNullException(nameof(items))).Length;

        /// <summary>Copies an array that a handle lends.</summary>
        internal static T[] Copy<T>(IntPtr items, nint count) where T : struct
        {
            var bytes = new byte[checked((int)count * Marshal.SizeOf<T>())];
            if (bytes.Length > 0) Marshal.Copy(items, bytes, 0, bytes.Length);
            return MemoryMarshal.Cast<byte, T>(bytes).ToArray();
        }
    }

    /// <summary>Any native handle. It is freed once, and not while a call on another thread has it.</summary>
    internal sealed class Handle : SafeHandle
    {
        private readonly Action<IntPtr> free;

        /// <summary>Takes what a call has just made, or throws that call's failure.</summary>
        internal Handle(Status status, IntPtr made, Action<IntPtr> free) : base(IntPtr.Zero, ownsHandle: true)
        {
            this.free = free;
            SetHandle(made);
            Library.Check(status);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            free(handle);
            return true;
        }
    }
}
