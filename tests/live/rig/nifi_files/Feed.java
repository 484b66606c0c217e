package rig;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.*;

/** Turns each spool file into FlowFiles with exactly its content and attributes. See spool.py. */
public class Feed extends Spool {
    private static final Relationship SUCCESS = new Relationship.Builder().name("success").build();

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(SUCCESS);
    }

    @Override
    void work(Path folder, ProcessSession session) throws IOException {
        File[] files = folder.toFile().listFiles((parent, name) -> !name.startsWith("."));
        Arrays.sort(files);
        for (File file : files) {
            try (var in = new DataInputStream(new BufferedInputStream(new FileInputStream(file)))) {
                int copies = in.readInt();
                var attributes = new HashMap<String, String>();
                for (int left = in.readInt(); left > 0; left--) {
                    attributes.put(readText(in), readText(in));
                }
                FlowFile first = session.importFrom(in, session.putAllAttributes(session.create(), attributes));
                for (int copy = 1; copy < copies; copy++) {
                    session.transfer(session.clone(first), SUCCESS);
                }
                session.transfer(first, SUCCESS);
            }
        }
        session.commitAsync(() -> Arrays.stream(files).forEach(File::delete));
    }

    private static String readText(DataInputStream in) throws IOException {
        return new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8);
    }
}
