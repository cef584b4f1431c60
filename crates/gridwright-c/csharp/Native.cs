#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Gridwright
{
    /// <summary>
    /// The functions of gridwright.h. Only plain values, arrays of them and handles cross, and nothing calls
    /// back, so a compiler that works ahead of time has no code to make at run time.
    /// </summary>
    internal static class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS) && !UNITY_EDITOR
        private const string Name = "__Internal";
#else
        private const string Name = "gridwright";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Name, CallingConvention = C)]
        internal static extern IntPtr gw_version();

        [DllImport(Name, CallingConvention = C)]
        internal static extern IntPtr gw_last_error();

        [DllImport(Name, CallingConvention = C)]
        internal static extern IntPtr gw_last_warnings();

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_options_new(out IntPtr options);

        [DllImport(Name, CallingConvention = C)]
        internal static extern void gw_options_free(IntPtr options);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_options_set_number(Handle options, byte[] name, double value);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_options_set_flag(Handle options, byte[] name, int value);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_options_set_text(Handle options, byte[] name, byte[] value);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_options_set_json(Handle options, byte[] name, byte[] json);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_options_cancel(Handle options, int cancelled);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_from_text(byte[] text, Handle options, out IntPtr grid);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_from_walls(
            int width, int height, byte[] walls, nint length, out IntPtr grid);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_from_weights(
            int width, int height, double[] weights, nint length, out IntPtr grid);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_from_file(byte[] path, Handle options, out IntPtr grid);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_from_bytes(byte[] bytes, nint length, Handle options, out IntPtr grid);

        [DllImport(Name, CallingConvention = C)]
        internal static extern void gw_grid_free(IntPtr grid);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_size(Handle grid, out int width, out int height);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_starts(Handle grid, out IntPtr cells, out nint count);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_goals(Handle grid, out IntPtr cells, out nint count);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_weight(Handle grid, Cell cell, out double weight);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_weights(Handle grid, [Out] double[] weights, nint length);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_cell_at(Handle grid, double x, double y, out Cell cell);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_centre(Handle grid, Cell cell, out double x, out double y);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_set_weight(Handle grid, Cell cell, double weight);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_set_weights(
            Handle grid, Cell[] cells, nint count, double[] weights, nint weightCount);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_open(Handle grid, Cell[] cells, nint count);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_set_arrow(Handle grid, Cell[] cells, nint count, int heading);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_set_move(
            Handle grid, Cell[] cells, nint count, int direction, double factor);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_add_link(Handle grid, Cell from, Cell to, double cost);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_remove_link(Handle grid, Cell from, Cell to, out int wasThere);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_optimize(Handle grid, Handle options);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_route(
            Handle grid, Cell start, Cell[] goals, nint goalCount, Handle options, out IntPtr route);

        [DllImport(Name, CallingConvention = C)]
        internal static extern void gw_route_free(IntPtr route);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_route_cost(Handle route, out double cost);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_route_steps(Handle route, out nint steps);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_route_turns(Handle route, out nint turns);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_route_path(Handle route, out IntPtr cells, out nint count);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_route_waypoints(Handle route, out IntPtr cells, out nint count);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_route_actions(Handle route, out IntPtr actions);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_field(
            Handle grid, Cell[] goals, nint goalCount, Handle options, [Out] double[] costs, nint length);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_field_from(
            Handle grid, Cell start, Handle options, [Out] double[] costs, nint length);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_flow(
            Handle grid, Cell[] goals, nint goalCount, Handle options,
            [Out] Heading[] directions, [Out] int[]? nearest, nint length);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_grid_matrix(
            Handle grid, Cell[] stations, nint count, Handle options, [Out] double[] costs, nint length);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_stepper_new(Handle grid, Handle options, out IntPtr stepper);

        [DllImport(Name, CallingConvention = C)]
        internal static extern void gw_stepper_free(IntPtr stepper);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_stepper_step(
            Handle stepper, Robot[] robots, nint count, [Out] Order[] orders, nint length);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_stepper_hold(
            Handle stepper, ulong[] ids, nint count, [Out] Order[] orders, nint length);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_run_on_grid(byte[] command, Handle grid, Handle options, out IntPtr reply);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_run_on_file(byte[] command, byte[] path, Handle options, out IntPtr reply);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_run_on_bytes(
            byte[] command, byte[] bytes, nint length, Handle options, out IntPtr reply);

        [DllImport(Name, CallingConvention = C)]
        internal static extern void gw_reply_free(IntPtr reply);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_reply_json(Handle reply, out IntPtr json);

        [DllImport(Name, CallingConvention = C)]
        internal static extern Status gw_reply_picture(Handle reply, out IntPtr bytes, out nint length);
    }
}
