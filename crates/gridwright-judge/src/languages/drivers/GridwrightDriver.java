package gridwright;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Runs the solution whose classes are in the working folder.
 *
 * <p>The first argument is "function" or "program". With no other, it runs once on standard input.
 * With a file's name, each byte of standard input runs it on that file, in a new class loader so
 * that static fields start afresh, and each output is followed by a zero byte.
 */
public final class GridwrightDriver {
    private static boolean isFunction;
    private static boolean isResident;
    private static volatile boolean failed;

    public static void main(String[] args) throws Throwable {
        isFunction = args[0].equals("function");
        isResident = args.length > 1;
        if (isResident) {
            serve(new File(args[1]));
        } else {
            call(GridwrightDriver.class.getClassLoader());
        }
    }

    /** Stands in for System.exit, which would end the cases still to come. */
    public static void exit(int status) {
        if (!isResident || status != 0) System.exit(status);
        throw new Exit();
    }

    private static void serve(File input) throws Exception {
        InputStream requests = System.in;
        PrintStream replies = System.out;
        while (requests.read() >= 0) {
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            System.setIn(new ByteArrayInputStream(Files.readAllBytes(input.toPath())));
            System.setOut(new PrintStream(output));
            Case threads = new Case();
            new Thread(threads, threads).start();
            for (Thread[] alive = new Thread[1]; threads.enumerate(alive) > 0; ) alive[0].join();
            if (failed) System.exit(1);
            output.write(0);
            output.writeTo(replies);
            replies.flush();
        }
    }

    private static void call(ClassLoader loader) throws Throwable {
        Method entry = findEntry(loader);
        entry.setAccessible(true);
        try {
            boolean isStatic = Modifier.isStatic(entry.getModifiers());
            Object owner = isStatic ? null : instance(entry.getDeclaringClass());
            Object answer = entry.invoke(owner, isFunction ? (Object) readBoard() : new String[0]);
            if (isFunction) System.out.println("\036returned:".concat(String.valueOf(answer)));
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    /** An inner class needs an instance of the class around it. */
    private static Object instance(Class<?> type) throws ReflectiveOperationException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor =
                isInner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(instance(outer)) : constructor.newInstance();
    }

    private static Method findEntry(ClassLoader loader) throws ClassNotFoundException {
        String[] files = new File(".").list();
        Arrays.sort(files);
        Method entry = null;
        for (String file : files) {
            if (!file.endsWith(".class")) continue;
            String name = file.substring(0, file.length() - ".class".length());
            try {
                Method found = loader.loadClass(name).getDeclaredMethod(
                        isFunction ? "solution" : "main",
                        isFunction ? int[][].class : String[].class);
                if (entry == null || name.equals(isFunction ? "Solution" : "Main")) entry = found;
            } catch (NoSuchMethodException absent) {
                // A helper class.
            }
        }
        if (entry == null) {
            System.err.print("No class has the method ");
            System.err.println(isFunction ? "solution(int[][] board)." : "main(String[] args).");
            System.exit(1);
        }
        return entry;
    }

    private static int[][] readBoard() throws IOException {
        List<int[]> rows = new ArrayList<>();
        StringBuilder digits = new StringBuilder();
        for (int c; (c = System.in.read()) >= 0; ) {
            if (c == '0' || c == '1') digits.append((char) c);
            if (c != ']' || digits.length() == 0) continue;
            int[] row = new int[digits.length()];
            for (int x = 0; x < row.length; x++) row[x] = digits.charAt(x) - '0';
            rows.add(row);
            digits.setLength(0);
        }
        return rows.toArray(new int[0][]);
    }

    private static final class Exit extends Error {}

    /** One case, and every thread that it starts. */
    private static final class Case extends ThreadGroup implements Runnable {
        Case() {
            super("case");
        }

        @Override
        public void run() {
            try {
                call(new FreshLoader());
            } catch (Throwable thrown) {
                uncaughtException(Thread.currentThread(), thrown);
            }
        }

        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
            if (thrown instanceof Exit) return;
            failed = true;
            thrown.printStackTrace();
        }
    }

    /** Defines the solution's classes anew, and leaves all others to the system. */
    private static final class FreshLoader extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.contains(".")) return super.loadClass(name, resolve);
            Class<?> known = findLoadedClass(name);
            if (known != null) return known;
            try {
                byte[] code = Files.readAllBytes(new File(name.concat(".class")).toPath());
                return defineClass(name, code, 0, code.length);
            } catch (IOException missing) {
                throw new ClassNotFoundException(name, missing);
            }
        }
    }
}
