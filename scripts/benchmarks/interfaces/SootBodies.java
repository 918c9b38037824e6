// Loads a JAR or an APK with Soot and builds the Jimple body of every method, which the papers' slicer needs before it starts.
// Usage: java -cp 'SOOT_JARS/*:.' SootBodies INPUT

import java.util.List;
import soot.Scene;
import soot.SootMethod;
import soot.options.Options;

public class SootBodies {
  public static void main(String[] arguments) {
    String input = arguments[0];
    Options options = Options.v();
    options.set_process_dir(List.of(input));
    options.set_src_prec(input.endsWith(".apk") ? Options.src_prec_apk : Options.src_prec_only_class);
    options.set_keep_line_number(true);
    options.set_output_format(Options.output_format_none);
    // Less than the papers ask of it: no whole-program mode, no android.jar, and of the JDK only signatures.
    options.set_soot_classpath("VIRTUAL_FS_FOR_JDK");
    options.set_allow_phantom_refs(true);
    options.set_no_bodies_for_excluded(true);
    options.set_ignore_resolution_errors(true);
    Scene.v().loadNecessaryClasses();

    List<SootMethod> methods =
        Scene.v().getApplicationClasses().stream().flatMap(c -> c.getMethods().stream()).filter(SootMethod::isConcrete).toList();
    long built = methods.parallelStream().filter(SootBodies::builds).count();
    System.out.println(built + " of " + methods.size() + " bodies");
  }

  private static boolean builds(SootMethod method) {
    try {
      return method.retrieveActiveBody() != null;
    } catch (RuntimeException failure) {
      return false;
    }
  }
}
