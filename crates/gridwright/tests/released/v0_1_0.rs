//! The API of 0.1.0, written by scripts/freeze-api.py. Never edit it.

mod uses_error {
    use gridwright::*;
    fn in_file(this: Error, file: impl std::fmt::Display) -> Error { Error::in_file(this, file) }
    fn kind(this: &Error) -> ErrorKind { Error::kind(this) }
    fn line(this: &Error) -> Option<usize> { Error::line(this) }
    fn column(this: &Error) -> Option<usize> { Error::column(this) }
    fn traits_0(this: Error) -> impl Clone + std::fmt::Debug + std::fmt::Display + std::error::Error + PartialEq + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_errorkind {
    use gridwright::*;
    const _: fn(std::io::ErrorKind) -> ErrorKind = ErrorKind::Io;
    fn variants(this: ErrorKind) { match this { ErrorKind::Invalid | ErrorKind::TooLarge | ErrorKind::Io { .. } | ErrorKind::Interrupted => (), _ => () } }
    fn traits_0(this: ErrorKind) -> impl Clone + std::fmt::Debug + PartialEq + Copy + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_grid {
    use gridwright::*;
    fn from_walls(width: u32, height: u32, is_wall: impl FnMut(Pos) -> bool) -> Result<Grid> { Grid::from_walls(width, height, is_wall) }
    fn from_weights(width: u32, height: u32, weight: impl FnMut(Pos) -> f64) -> Result<Grid> { Grid::from_weights(width, height, weight) }
    fn width(this: &Grid) -> u32 { Grid::width(this) }
    fn height(this: &Grid) -> u32 { Grid::height(this) }
    fn contains(this: &Grid, pos: Pos) -> bool { Grid::contains(this, pos) }
    fn is_open(this: &Grid, pos: Pos) -> bool { Grid::is_open(this, pos) }
    fn weight(this: &Grid, pos: Pos) -> f64 { Grid::weight(this, pos) }
    fn is_weighted(this: &Grid) -> bool { Grid::is_weighted(this) }
    fn set_weight(this: &mut Grid, pos: Pos, weight: f64) -> Result<()> { Grid::set_weight(this, pos, weight) }
    fn traits_0(this: Grid) -> impl Clone + std::fmt::Debug + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_heading {
    use gridwright::*;
    fn variants(this: Heading) { match this { Heading::N | Heading::NE | Heading::E | Heading::SE | Heading::S | Heading::SW | Heading::W | Heading::NW => () } }
    const _: [Heading; 4] = Heading::FOUR;
    const _: [Heading; 8] = Heading::EIGHT;
    const fn delta(this: Heading) -> (i32, i32) { Heading::delta(this) }
    fn traits_0(this: Heading) -> impl Clone + std::fmt::Debug + std::fmt::Display + std::str::FromStr<Err = Error> + std::hash::Hash + PartialEq + Copy + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_interrupt {
    use gridwright::*;
    fn when(should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Interrupt { Interrupt::when(should_stop) }
    fn traits_0(this: Interrupt) -> impl Clone + std::fmt::Debug + Default + Send + Sync + Unpin { this }
}

mod uses_pos {
    use gridwright::*;
    fn make_struct(x: u32, y: u32) -> Pos { Pos { x, y } }
    const fn new(x: u32, y: u32) -> Pos { Pos::new(x, y) }
    fn traits_0(this: Pos) -> impl Clone + std::fmt::Debug + Default + std::fmt::Display + From<(u32, u32)> + std::str::FromStr<Err = Error> + std::hash::Hash + PartialEq + Copy + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_result {
    use gridwright::*;
    fn alias<T, E>(this: Result<T, E>) -> std::result::Result<T, E> { this }
}

mod uses_formats_frame {
    use gridwright::*;
    fn new(grid: &Grid, origin: [f64; 3], resolution: f64) -> Result<formats::Frame> { formats::Frame::new(grid, origin, resolution) }
    fn origin(this: &formats::Frame) -> [f64; 3] { formats::Frame::origin(this) }
    fn resolution(this: &formats::Frame) -> f64 { formats::Frame::resolution(this) }
    fn cell(this: &formats::Frame, point: (f64, f64)) -> Result<Pos> { formats::Frame::cell(this, point) }
    fn centre(this: &formats::Frame, pos: Pos) -> (f64, f64) { formats::Frame::centre(this, pos) }
    fn traits_0(this: formats::Frame) -> impl Clone + std::fmt::Debug + PartialEq + Copy + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_formats_levelfile {
    use gridwright::*;
    fn levels<'s>(this: &'s formats::LevelFile) -> &'s [Result<level::Level>] { formats::LevelFile::levels(this) }
    fn linked_files<'s>(this: &'s formats::LevelFile) -> &'s [std::path::PathBuf] { formats::LevelFile::linked_files(this) }
    fn traits_0(this: formats::LevelFile) -> impl Clone + std::fmt::Debug + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_formats_levelreader {
    use gridwright::*;
    fn new() -> formats::LevelReader { formats::LevelReader::new() }
    fn level(this: formats::LevelReader, name: &str) -> formats::LevelReader { formats::LevelReader::level(this, name) }
    fn load(this: &formats::LevelReader, path: impl AsRef<std::path::Path>) -> Result<formats::LevelFile> { formats::LevelReader::load(this, path) }
    fn read(this: &formats::LevelReader, bytes: &[u8]) -> Result<formats::LevelFile> { formats::LevelReader::read(this, bytes) }
    fn traits_0(this: formats::LevelReader) -> impl Clone + std::fmt::Debug + Default + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
    #[cfg(any(feature = "default", feature = "editors"))]
    fn rules(this: formats::LevelReader, rules: impl Into<Option<formats::LevelRules>>) -> formats::LevelReader { formats::LevelReader::rules(this, rules) }
}

mod uses_formats_levelrules {
    use gridwright::*;
    #[cfg(any(feature = "default", feature = "editors"))]
    fn draft(paths: impl IntoIterator<Item: AsRef<std::path::Path>>) -> Result<String> { formats::LevelRules::draft(paths) }
    #[cfg(any(feature = "default", feature = "editors"))]
    fn load(path: impl AsRef<std::path::Path>) -> Result<formats::LevelRules> { formats::LevelRules::load(path) }
    #[cfg(any(feature = "default", feature = "editors"))]
    fn traits_0(this: formats::LevelRules) -> impl Clone + std::fmt::Debug + std::str::FromStr<Err = Error> + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_formats_mapfile {
    use gridwright::*;
    fn grid<'s>(this: &'s formats::MapFile) -> &'s Grid { formats::MapFile::grid(this) }
    fn into_grid(this: formats::MapFile) -> Grid { formats::MapFile::into_grid(this) }
    fn starts<'s>(this: &'s formats::MapFile) -> &'s [Pos] { formats::MapFile::starts(this) }
    fn goals<'s>(this: &'s formats::MapFile) -> &'s [Pos] { formats::MapFile::goals(this) }
    fn frame(this: &formats::MapFile) -> Option<formats::Frame> { formats::MapFile::frame(this) }
    fn linked_files<'s>(this: &'s formats::MapFile) -> &'s [std::path::PathBuf] { formats::MapFile::linked_files(this) }
    fn traits_0(this: formats::MapFile) -> impl Clone + std::fmt::Debug + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_formats_mapformat {
    use gridwright::*;
    fn variants(this: formats::MapFormat) { match this { formats::MapFormat::Text | formats::MapFormat::Numbers | formats::MapFormat::MovingAi | formats::MapFormat::Image | formats::MapFormat::Ros | formats::MapFormat::Editor => (), _ => () } }
    fn traits_0(this: formats::MapFormat) -> impl Clone + std::fmt::Debug + std::fmt::Display + std::str::FromStr<Err = Error> + PartialEq + Copy + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_formats_mapreader {
    use gridwright::*;
    fn new() -> formats::MapReader { formats::MapReader::new() }
    fn format(this: formats::MapReader, format: impl Into<Option<formats::MapFormat>>) -> formats::MapReader { formats::MapReader::format(this, format) }
    fn weights(this: formats::MapReader, weights: bool) -> formats::MapReader { formats::MapReader::weights(this, weights) }
    fn radius(this: formats::MapReader, metres: impl Into<Option<f64>>) -> formats::MapReader { formats::MapReader::radius(this, metres) }
    fn keepout(this: formats::MapReader, mask: impl Into<std::path::PathBuf>) -> formats::MapReader { formats::MapReader::keepout(this, mask) }
    fn level(this: formats::MapReader, name: &str) -> formats::MapReader { formats::MapReader::level(this, name) }
    fn load(this: &formats::MapReader, path: impl AsRef<std::path::Path>) -> Result<formats::MapFile> { formats::MapReader::load(this, path) }
    fn read(this: &formats::MapReader, bytes: &[u8]) -> Result<formats::MapFile> { formats::MapReader::read(this, bytes) }
    fn traits_0(this: formats::MapReader) -> impl Clone + std::fmt::Debug + Default + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
    #[cfg(any(feature = "default", feature = "editors"))]
    fn rules(this: formats::MapReader, rules: impl Into<Option<formats::LevelRules>>) -> formats::MapReader { formats::MapReader::rules(this, rules) }
}

mod uses_formats_queryreader {
    use gridwright::*;
    fn new(grid: &Grid) -> formats::QueryReader { formats::QueryReader::new(grid) }
    fn metres(this: formats::QueryReader, frame: impl Into<Option<formats::Frame>>) -> formats::QueryReader { formats::QueryReader::metres(this, frame) }
    fn facing(this: formats::QueryReader, heading: impl Into<Option<Heading>>) -> formats::QueryReader { formats::QueryReader::facing(this, heading) }
    fn arrive(this: formats::QueryReader, heading: impl Into<Option<Heading>>) -> formats::QueryReader { formats::QueryReader::arrive(this, heading) }
    fn routes(this: &formats::QueryReader, bytes: &[u8]) -> Result<Vec<formats::Row<route::Query>>> { formats::QueryReader::routes(this, bytes) }
    fn goals(this: &formats::QueryReader, bytes: &[u8]) -> Result<Vec<formats::Row<Pos>>> { formats::QueryReader::goals(this, bytes) }
    fn traits_0(this: formats::QueryReader) -> impl Clone + std::fmt::Debug + Copy + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_formats_row {
    use gridwright::*;
    fn line<T: Copy>(this: &formats::Row<T>) -> usize { formats::Row::line(this) }
    fn value<T: Copy>(this: &formats::Row<T>) -> Result<T> { formats::Row::value(this) }
    fn traits_0<T: Clone>(this: formats::Row<T>) -> impl Clone { this }
    fn traits_1<T: std::fmt::Debug>(this: formats::Row<T>) -> impl std::fmt::Debug { this }
    fn traits_2<T>(this: formats::Row<T>) -> impl std::panic::RefUnwindSafe where T: std::panic::RefUnwindSafe { this }
    fn traits_3<T>(this: formats::Row<T>) -> impl Send where T: Send { this }
    fn traits_4<T>(this: formats::Row<T>) -> impl Sync where T: Sync { this }
    fn traits_5<T>(this: formats::Row<T>) -> impl Unpin where T: Unpin { this }
    fn traits_6<T>(this: formats::Row<T>) -> impl std::panic::UnwindSafe where T: std::panic::UnwindSafe { this }
}

mod uses_formats_decode_text {
    use gridwright::*;
    fn decode_text(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>> { formats::decode_text(bytes) }
}

mod uses_judge_input {
    use gridwright::*;
    fn interrupt(this: judge::Input, interrupt: Interrupt) -> judge::Input { judge::Input::interrupt(this, interrupt) }
    fn answer(this: &judge::Input) -> Result<String> { judge::Input::answer(this) }
    fn explain(this: &judge::Input) -> Result<String> { judge::Input::explain(this) }
    fn traits_0(this: judge::Input) -> impl std::fmt::Debug + Send + Sync + Unpin { this }
    #[cfg(any(feature = "default", feature = "render"))]
    fn picture(this: &judge::Input) -> Result<render::Picture> { judge::Input::picture(this) }
}

mod uses_judge_problem {
    use gridwright::*;
    fn variants(this: judge::Problem) { match this { judge::Problem::Sharks | judge::Problem::Racetrack | judge::Problem::Keys | judge::Problem::Monkey => (), _ => () } }
    const _: &[judge::Problem] = judge::Problem::ALL;
    fn solve(this: judge::Problem, input: impl AsRef<[u8]>) -> Result<String> { judge::Problem::solve(this, input) }
    fn read(this: judge::Problem, input: impl AsRef<[u8]>) -> Result<judge::Input> { judge::Problem::read(this, input) }
    fn read_strict(this: judge::Problem, input: impl AsRef<[u8]>) -> Result<judge::Input> { judge::Problem::read_strict(this, input) }
    fn name(this: judge::Problem) -> &'static str { judge::Problem::name(this) }
    fn traits_0(this: judge::Problem) -> impl Clone + std::fmt::Debug + std::fmt::Display + std::str::FromStr<Err = Error> + std::hash::Hash + PartialEq + Copy + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_judge_read_world {
    use gridwright::*;
    fn read_world(input: impl AsRef<[u8]>) -> Result<scent::World> { judge::read_world(input) }
}

mod uses_level_blocked {
    use gridwright::*;
    fn door<'s>(this: &'s level::Blocked) -> &'s level::Thing { level::Blocked::door(this) }
    fn keys<'s>(this: &'s level::Blocked) -> &'s [Pos] { level::Blocked::keys(this) }
    fn traits_0(this: level::Blocked) -> impl Clone + std::fmt::Debug + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_level_check {
    use gridwright::*;
    fn new() -> level::Check { level::Check::new() }
    fn holding(this: level::Check, keys: &str) -> level::Check { level::Check::holding(this, keys) }
    fn consume(this: level::Check, keys: &str) -> level::Check { level::Check::consume(this, keys) }
    fn consume_all(this: level::Check) -> level::Check { level::Check::consume_all(this) }
    fn collect_all(this: level::Check, collect_all: bool) -> level::Check { level::Check::collect_all(this, collect_all) }
    fn tour(this: level::Check, tour: bool) -> level::Check { level::Check::tour(this, tour) }
    fn time_limit(this: level::Check, limit: std::time::Duration) -> level::Check { level::Check::time_limit(this, limit) }
    fn memory_limit(this: level::Check, bytes: usize) -> level::Check { level::Check::memory_limit(this, bytes) }
    fn interrupt(this: level::Check, interrupt: Interrupt) -> level::Check { level::Check::interrupt(this, interrupt) }
    fn run(this: &level::Check, level: &level::Level) -> Result<level::Report> { level::Check::run(this, level) }
    fn traits_0(this: level::Check) -> impl Clone + std::fmt::Debug + Default + Send + Sync + Unpin { this }
}

mod uses_level_goal {
    use gridwright::*;
    fn variants(this: level::Goal) { match this { level::Goal::Exit | level::Goal::TreasuresThenExit | level::Goal::Treasures | level::Goal::Keys => (), _ => () } }
    fn traits_0(this: level::Goal) -> impl Clone + std::fmt::Debug + std::hash::Hash + PartialEq + Copy + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_level_level {
    use gridwright::*;
    fn builder(walls: &Grid) -> level::LevelBuilder { level::Level::builder(walls) }
    fn name<'s>(this: &'s level::Level) -> Option<&'s str> { level::Level::name(this) }
    fn width(this: &level::Level) -> u32 { level::Level::width(this) }
    fn height(this: &level::Level) -> u32 { level::Level::height(this) }
    fn start(this: &level::Level) -> Option<Pos> { level::Level::start(this) }
    fn traits_0(this: level::Level) -> impl Clone + std::fmt::Debug + std::str::FromStr<Err = Error> + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_level_levelbuilder {
    use gridwright::*;
    fn start<'s>(this: &'s mut level::LevelBuilder, at: impl Into<Pos>) -> &'s mut level::LevelBuilder { level::LevelBuilder::start(this, at) }
    fn exit<'s>(this: &'s mut level::LevelBuilder, at: impl Into<Pos>) -> &'s mut level::LevelBuilder { level::LevelBuilder::exit(this, at) }
    fn treasure<'s>(this: &'s mut level::LevelBuilder, at: impl Into<Pos>) -> &'s mut level::LevelBuilder { level::LevelBuilder::treasure(this, at) }
    fn key<'s>(this: &'s mut level::LevelBuilder, name: &str, at: impl Into<Pos>) -> &'s mut level::LevelBuilder { level::LevelBuilder::key(this, name, at) }
    fn door<'s>(this: &'s mut level::LevelBuilder, key: &str, cells: impl IntoIterator<Item: Into<Pos>>) -> &'s mut level::LevelBuilder { level::LevelBuilder::door(this, key, cells) }
    fn gate<'s>(this: &'s mut level::LevelBuilder, cells: impl IntoIterator<Item: Into<Pos>>) -> &'s mut level::LevelBuilder { level::LevelBuilder::gate(this, cells) }
    fn button<'s>(this: &'s mut level::LevelBuilder, at: impl Into<Pos>, doors: impl IntoIterator<Item: Into<Pos>>) -> &'s mut level::LevelBuilder { level::LevelBuilder::button(this, at, doors) }
    fn one_way<'s>(this: &'s mut level::LevelBuilder, at: impl Into<Pos>, heading: Heading) -> &'s mut level::LevelBuilder { level::LevelBuilder::one_way(this, at, heading) }
    fn teleporter<'s>(this: &'s mut level::LevelBuilder, at: impl Into<Pos>, to: impl Into<Pos>) -> &'s mut level::LevelBuilder { level::LevelBuilder::teleporter(this, at, to) }
    fn build(this: &level::LevelBuilder) -> Result<level::Level> { level::LevelBuilder::build(this) }
    fn traits_0(this: level::LevelBuilder) -> impl Clone + std::fmt::Debug + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_level_report {
    use gridwright::*;
    fn summary(this: &level::Report) -> String { level::Report::summary(this) }
    fn assumptions(this: &level::Report) -> String { level::Report::assumptions(this) }
    fn verdict(this: &level::Report) -> level::Verdict { level::Report::verdict(this) }
    fn goal(this: &level::Report) -> level::Goal { level::Report::goal(this) }
    fn treasures(this: &level::Report) -> level::Treasures { level::Report::treasures(this) }
    fn spheres<'s>(this: &'s level::Report) -> &'s [Vec<level::Thing>] { level::Report::spheres(this) }
    fn out_of_reach<'s>(this: &'s level::Report) -> &'s [level::Thing] { level::Report::out_of_reach(this) }
    fn witness<'s>(this: &'s level::Report) -> Option<&'s level::Witness> { level::Report::witness(this) }
    fn blocked<'s>(this: &'s level::Report) -> &'s [level::Blocked] { level::Report::blocked(this) }
    fn tour<'s>(this: &'s level::Report) -> Option<&'s level::Walk> { level::Report::tour(this) }
    fn unknown_keys<'s>(this: &'s level::Report) -> &'s [String] { level::Report::unknown_keys(this) }
    fn traits_0(this: level::Report) -> impl Clone + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_level_thing {
    use gridwright::*;
    fn kind(this: &level::Thing) -> level::ThingKind { level::Thing::kind(this) }
    fn what<'s>(this: &'s level::Thing) -> &'s str { level::Thing::what(this) }
    fn at(this: &level::Thing) -> Pos { level::Thing::at(this) }
    fn key<'s>(this: &'s level::Thing) -> Option<&'s str> { level::Thing::key(this) }
    fn traits_0(this: level::Thing) -> impl Clone + std::fmt::Debug + std::hash::Hash + PartialEq + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_level_thingkind {
    use gridwright::*;
    fn variants(this: level::ThingKind) { match this { level::ThingKind::Key | level::ThingKind::Door | level::ThingKind::Treasure | level::ThingKind::Exit | level::ThingKind::Button | level::ThingKind::OneWay | level::ThingKind::Teleporter => (), _ => () } }
    fn traits_0(this: level::ThingKind) -> impl Clone + std::fmt::Debug + std::hash::Hash + PartialEq + Copy + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_level_treasures {
    use gridwright::*;
    fn reachable(this: level::Treasures) -> usize { level::Treasures::reachable(this) }
    fn total(this: level::Treasures) -> usize { level::Treasures::total(this) }
    fn is_exact(this: level::Treasures) -> bool { level::Treasures::is_exact(this) }
    fn traits_0(this: level::Treasures) -> impl Clone + std::fmt::Debug + PartialEq + Copy + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_level_verdict {
    use gridwright::*;
    fn variants(this: level::Verdict) { match this { level::Verdict::Safe | level::Verdict::SoftLock | level::Verdict::Unfinishable | level::Verdict::Undecided => () } }
    fn traits_0(this: level::Verdict) -> impl Clone + std::fmt::Debug + std::fmt::Display + std::hash::Hash + PartialEq + Copy + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_level_walk {
    use gridwright::*;
    fn steps(this: &level::Walk) -> usize { level::Walk::steps(this) }
    fn path<'s>(this: &'s level::Walk) -> &'s [Option<Pos>] { level::Walk::path(this) }
    fn traits_0(this: level::Walk) -> impl Clone + std::fmt::Debug + PartialEq + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_level_witness {
    use gridwright::*;
    fn choices<'s>(this: &'s level::Witness) -> &'s [level::Thing] { level::Witness::choices(this) }
    fn walk<'s>(this: &'s level::Witness) -> &'s level::Walk { level::Witness::walk(this) }
    fn is_shortest(this: &level::Witness) -> bool { level::Witness::is_shortest(this) }
    fn traits_0(this: level::Witness) -> impl Clone + std::fmt::Debug + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_render_form {
    use gridwright::*;
    #[cfg(any(feature = "default", feature = "render"))]
    fn variants(this: render::Form) { match this { render::Form::Png | render::Form::Svg | render::Form::Html => (), _ => () } }
    #[cfg(any(feature = "default", feature = "render"))]
    fn of(path: impl AsRef<std::path::Path>) -> Result<render::Form> { render::Form::of(path) }
    #[cfg(any(feature = "default", feature = "render"))]
    fn traits_0(this: render::Form) -> impl Clone + std::fmt::Debug + std::hash::Hash + PartialEq + Copy + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_render_picture {
    use gridwright::*;
    #[cfg(any(feature = "default", feature = "render"))]
    fn field(grid: &Grid, query: &route::FieldQuery, field: &route::Field<'_>) -> render::Picture { render::Picture::field(grid, query, field) }
    #[cfg(any(feature = "default", feature = "render"))]
    fn level(level: &level::Level, report: &level::Report) -> Result<render::Picture> { render::Picture::level(level, report) }
    #[cfg(any(feature = "default", feature = "render"))]
    const _: usize = render::Picture::MAX_ROUTES;
    #[cfg(any(feature = "default", feature = "render"))]
    fn route(grid: &Grid, query: impl Into<route::Query>, route: Option<&route::Route>) -> render::Picture { render::Picture::route(grid, query, route) }
    #[cfg(any(feature = "default", feature = "render"))]
    fn with_best_cells(this: render::Picture, cells: &[Pos]) -> render::Picture { render::Picture::with_best_cells(this, cells) }
    #[cfg(any(feature = "default", feature = "render"))]
    fn routes(grid: &Grid, answers: impl IntoIterator<Item = (route::Query, Option<route::Route>)>) -> render::Picture { render::Picture::routes(grid, answers) }
    #[cfg(any(feature = "default", feature = "render"))]
    fn sharks(world: &scent::World, ticks: u64) -> render::Picture { render::Picture::sharks(world, ticks) }
    #[cfg(any(feature = "default", feature = "render"))]
    const _: usize = render::Picture::MAX_SIDE_BY_SIDE;
    #[cfg(any(feature = "default", feature = "render"))]
    fn side_by_side(pictures: impl IntoIterator<Item = render::Picture>) -> render::Picture { render::Picture::side_by_side(pictures) }
    #[cfg(any(feature = "default", feature = "render"))]
    fn titled(this: render::Picture, title: impl Into<String>) -> render::Picture { render::Picture::titled(this, title) }
    #[cfg(any(feature = "default", feature = "render"))]
    fn summarised(this: render::Picture, summary: impl Into<String>) -> render::Picture { render::Picture::summarised(this, summary) }
    #[cfg(any(feature = "default", feature = "render"))]
    fn noted(this: render::Picture, note: impl Into<String>) -> render::Picture { render::Picture::noted(this, note) }
    #[cfg(any(feature = "default", feature = "render"))]
    fn to_png(this: &render::Picture) -> Vec<u8> { render::Picture::to_png(this) }
    #[cfg(any(feature = "default", feature = "render"))]
    fn to_svg(this: &render::Picture) -> String { render::Picture::to_svg(this) }
    #[cfg(any(feature = "default", feature = "render"))]
    fn to_html(this: &render::Picture) -> String { render::Picture::to_html(this) }
    #[cfg(any(feature = "default", feature = "render"))]
    fn to_bytes(this: &render::Picture, form: render::Form) -> Vec<u8> { render::Picture::to_bytes(this, form) }
    #[cfg(any(feature = "default", feature = "render"))]
    fn traits_0(this: render::Picture) -> impl Clone + std::fmt::Debug + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_route_field {
    use gridwright::*;
    fn width(this: &route::Field<'_>) -> u32 { route::Field::width(this) }
    fn height(this: &route::Field<'_>) -> u32 { route::Field::height(this) }
    fn layers(this: &route::Field<'_>) -> usize { route::Field::layers(this) }
    fn len(this: &route::Field<'_>) -> usize { route::Field::len(this) }
    fn cost(this: &route::Field<'_>, cell: impl Into<Pos>) -> Option<f64> { route::Field::cost(this, cell) }
    fn reached(this: &route::Field<'_>) -> usize { route::Field::reached(this) }
    fn max(this: &route::Field<'_>) -> Option<f64> { route::Field::max(this) }
    fn to_vec(this: &route::Field<'_>) -> Vec<f64> { route::Field::to_vec(this) }
    fn copy_to_f64(this: &route::Field<'_>, first: usize, out: &mut [f64]) { route::Field::copy_to_f64(this, first, out) }
    fn copy_to_u32(this: &route::Field<'_>, first: usize, out: &mut [u32]) -> Result<()> { route::Field::copy_to_u32(this, first, out) }
    fn traits_0<'a>(this: route::Field<'a>) -> impl Clone + std::fmt::Debug + Copy + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_route_fieldquery {
    use gridwright::*;
    fn to(goal: impl Into<Pos>) -> route::FieldQuery { route::FieldQuery::to(goal) }
    fn nearest(goals: impl IntoIterator<Item = Pos>) -> route::FieldQuery { route::FieldQuery::nearest(goals) }
    fn facing(this: route::FieldQuery, heading: impl Into<Option<Heading>>) -> route::FieldQuery { route::FieldQuery::facing(this, heading) }
    fn arrive(this: route::FieldQuery, heading: impl Into<Option<Heading>>) -> route::FieldQuery { route::FieldQuery::arrive(this, heading) }
    fn by_heading(this: route::FieldQuery, wanted: bool) -> route::FieldQuery { route::FieldQuery::by_heading(this, wanted) }
    fn traits_0(this: route::FieldQuery) -> impl Clone + std::fmt::Debug + PartialEq + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_route_map {
    use gridwright::*;
    fn new(grid: Grid) -> route::Map { route::Map::new(grid) }
    fn grid<'s>(this: &'s route::Map) -> &'s Grid { route::Map::grid(this) }
    fn route(this: &route::Map, query: impl Into<route::Query>, rules: &route::Rules) -> Result<Option<route::Route>> { route::Map::route(this, query, rules) }
    fn optimize_for(this: &mut route::Map, rules: &route::Rules) -> Result<()> { route::Map::optimize_for(this, rules) }
    fn open(this: &mut route::Map, cell: impl Into<Pos>) -> Result<()> { route::Map::open(this, cell) }
    fn close(this: &mut route::Map, cell: impl Into<Pos>) -> Result<()> { route::Map::close(this, cell) }
    fn set_weight(this: &mut route::Map, cell: impl Into<Pos>, weight: f64) -> Result<()> { route::Map::set_weight(this, cell, weight) }
    fn traits_0(this: route::Map) -> impl Clone + std::fmt::Debug + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_route_query {
    use gridwright::*;
    fn new(from: impl Into<Pos>, to: impl Into<Pos>) -> route::Query { route::Query::new(from, to) }
    fn facing(this: route::Query, heading: impl Into<Option<Heading>>) -> route::Query { route::Query::facing(this, heading) }
    fn arrive(this: route::Query, heading: impl Into<Option<Heading>>) -> route::Query { route::Query::arrive(this, heading) }
    fn start(this: &route::Query) -> Pos { route::Query::start(this) }
    fn goal(this: &route::Query) -> Pos { route::Query::goal(this) }
    fn traits_0(this: route::Query) -> impl Clone + std::fmt::Debug + From<(Pos, Pos)> + PartialEq + Copy + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_route_route {
    use gridwright::*;
    fn cost(this: &route::Route) -> f64 { route::Route::cost(this) }
    fn steps(this: &route::Route) -> usize { route::Route::steps(this) }
    fn turns(this: &route::Route) -> usize { route::Route::turns(this) }
    fn start(this: &route::Route) -> Pos { route::Route::start(this) }
    fn goal(this: &route::Route) -> Pos { route::Route::goal(this) }
    fn start_heading(this: &route::Route) -> Option<Heading> { route::Route::start_heading(this) }
    fn end_heading(this: &route::Route) -> Option<Heading> { route::Route::end_heading(this) }
    fn path<'s>(this: &'s route::Route) -> impl ExactSizeIterator<Item = Pos> + 's { route::Route::path(this) }
    fn actions(this: &route::Route) -> String { route::Route::actions(this) }
    fn traits_0(this: route::Route) -> impl Clone + std::fmt::Debug + PartialEq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_route_router {
    use gridwright::*;
    fn new() -> route::Router { route::Router::new() }
    fn interrupt(this: route::Router, interrupt: Interrupt) -> route::Router { route::Router::interrupt(this, interrupt) }
    fn route(this: &mut route::Router, map: &route::Map, query: impl Into<route::Query>, rules: &route::Rules) -> Result<Option<route::Route>> { route::Router::route(this, map, query, rules) }
    fn best_cells(this: &mut route::Router, map: &route::Map, query: impl Into<route::Query>, rules: &route::Rules) -> Result<Vec<Pos>> { route::Router::best_cells(this, map, query, rules) }
    fn field<'s>(this: &'s mut route::Router, map: &route::Map, query: &route::FieldQuery, rules: &route::Rules) -> Result<route::Field<'s>> { route::Router::field(this, map, query, rules) }
    fn traits_0(this: route::Router) -> impl std::fmt::Debug + Default + Send + Sync + Unpin { this }
}

mod uses_route_rules {
    use gridwright::*;
    const fn new() -> route::Rules { route::Rules::new() }
    const fn step(this: route::Rules, cost: f64) -> route::Rules { route::Rules::step(this, cost) }
    const fn turn(this: route::Rules, cost: f64) -> route::Rules { route::Rules::turn(this, cost) }
    const fn reverse(this: route::Rules, cost: f64) -> route::Rules { route::Rules::reverse(this, cost) }
    const fn never_reverse(this: route::Rules) -> route::Rules { route::Rules::never_reverse(this) }
    const fn fewest_turns(this: route::Rules, wanted: bool) -> route::Rules { route::Rules::fewest_turns(this, wanted) }
    const fn diagonal(this: route::Rules, allowed: bool) -> route::Rules { route::Rules::diagonal(this, allowed) }
    const fn min_run(this: route::Rules, moves: u32) -> route::Rules { route::Rules::min_run(this, moves) }
    const fn max_run(this: route::Rules, moves: u32) -> route::Rules { route::Rules::max_run(this, moves) }
    const fn jumps(this: route::Rules, count: u32) -> route::Rules { route::Rules::jumps(this, count) }
    const fn breaks(this: route::Rules, count: u32) -> route::Rules { route::Rules::breaks(this, count) }
    fn validate(this: &route::Rules) -> Result<()> { route::Rules::validate(this) }
    fn traits_0(this: route::Rules) -> impl Clone + std::fmt::Debug + Default + PartialEq + Copy + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_route_vector_bits {
    use gridwright::*;
    fn vector_bits() -> u32 { route::vector_bits() }
}

mod uses_scent_departure {
    use gridwright::*;
    fn shark(this: &scent::Departure) -> u32 { scent::Departure::shark(this) }
    fn driven_out_by(this: &scent::Departure) -> u32 { scent::Departure::driven_out_by(this) }
    fn tick(this: &scent::Departure) -> u64 { scent::Departure::tick(this) }
    fn pos(this: &scent::Departure) -> Pos { scent::Departure::pos(this) }
    fn traits_0(this: scent::Departure) -> impl Clone + std::fmt::Debug + std::hash::Hash + PartialEq + Copy + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_scent_outcome {
    use gridwright::*;
    fn make_ends(tick: u64) -> scent::Outcome { scent::Outcome::Ends { tick } }
    fn make_cycle(tick: u64, period: u64) -> scent::Outcome { scent::Outcome::Cycle { tick, period } }
    fn make_undecided(tick: u64) -> scent::Outcome { scent::Outcome::Undecided { tick } }
    fn variants(this: scent::Outcome) { match this { scent::Outcome::Ends { .. } | scent::Outcome::Cycle { .. } | scent::Outcome::Undecided { .. } => () } }
    fn name(this: &scent::Outcome) -> &'static str { scent::Outcome::name(this) }
    fn tick(this: &scent::Outcome) -> u64 { scent::Outcome::tick(this) }
    fn period(this: &scent::Outcome) -> Option<u64> { scent::Outcome::period(this) }
    fn last_tick(this: &scent::Outcome) -> u64 { scent::Outcome::last_tick(this) }
    fn traits_0(this: scent::Outcome) -> impl Clone + std::fmt::Debug + std::fmt::Display + std::hash::Hash + PartialEq + Copy + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_scent_scent {
    use gridwright::*;
    fn owner(this: &scent::Scent) -> u32 { scent::Scent::owner(this) }
    fn left(this: &scent::Scent) -> u32 { scent::Scent::left(this) }
    fn traits_0(this: scent::Scent) -> impl Clone + std::fmt::Debug + std::hash::Hash + PartialEq + Copy + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_scent_shark {
    use gridwright::*;
    fn number(this: &scent::Shark) -> u32 { scent::Shark::number(this) }
    fn pos(this: &scent::Shark) -> Pos { scent::Shark::pos(this) }
    fn heading(this: &scent::Shark) -> Heading { scent::Shark::heading(this) }
    fn traits_0(this: scent::Shark) -> impl Clone + std::fmt::Debug + std::hash::Hash + PartialEq + Copy + Eq + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}

mod uses_scent_simulation {
    use gridwright::*;
    fn new<'a>() -> scent::Simulation<'a> { scent::Simulation::new() }
    fn max_ticks<'a>(this: scent::Simulation<'a>, ticks: u64) -> scent::Simulation<'a> { scent::Simulation::max_ticks(this, ticks) }
    fn interrupt<'a>(this: scent::Simulation<'a>, interrupt: Interrupt) -> scent::Simulation<'a> { scent::Simulation::interrupt(this, interrupt) }
    fn on_progress<'a>(this: scent::Simulation<'a>, report: impl FnMut(u64, u64) + Send + 'a) -> scent::Simulation<'a> { scent::Simulation::on_progress(this, report) }
    fn run<'a>(this: scent::Simulation<'a>, world: &scent::World) -> Result<scent::Outcome> { scent::Simulation::run(this, world) }
    fn traits_0(this: scent::Simulation<'_>) -> impl std::fmt::Debug + Default { this }
    fn traits_1<'a>(this: scent::Simulation<'a>) -> impl Send + Unpin { this }
}

mod uses_scent_world {
    use gridwright::*;
    fn new(width: u32, height: u32, scent_ticks: u32) -> Result<scent::World> { scent::World::new(width, height, scent_ticks) }
    fn add_shark(this: &mut scent::World, pos: impl Into<Pos>, heading: Heading, preferences: [[Heading; 4]; 4]) -> Result<u32> { scent::World::add_shark(this, pos, heading, preferences) }
    fn step(this: &mut scent::World) { scent::World::step(this) }
    fn width(this: &scent::World) -> u32 { scent::World::width(this) }
    fn height(this: &scent::World) -> u32 { scent::World::height(this) }
    fn scent_ticks(this: &scent::World) -> u32 { scent::World::scent_ticks(this) }
    fn tick(this: &scent::World) -> u64 { scent::World::tick(this) }
    fn living(this: &scent::World) -> usize { scent::World::living(this) }
    fn sharks(this: &scent::World) -> Vec<scent::Shark> { scent::World::sharks(this) }
    fn scent(this: &scent::World, pos: impl Into<Pos>) -> Option<scent::Scent> { scent::World::scent(this, pos) }
    fn departures<'s>(this: &'s scent::World) -> &'s [scent::Departure] { scent::World::departures(this) }
    fn traits_0(this: scent::World) -> impl Clone + std::fmt::Debug + std::fmt::Display + std::panic::RefUnwindSafe + Send + Sync + Unpin + std::panic::UnwindSafe { this }
}
