#include "tests/matrices/matrix_file_fixture.hpp"

namespace rukh::client {
namespace {

using EdgeList = MatrixFile;

TEST_F(EdgeList, IdsAreIndicesAndTheLargestSetsBothSizes) {
    const std::string content = "# Nodes: 3\n# FromNodeId\tToNodeId\n2\t5\n1\t1\n2\t5\n";
    for (const std::string name : {"a.txt", "a.edges", "a.edgelist", "a.el", "a.csv", "a.tsv"}) {
        const Matrix matrix = read_matrix(write_gzip(name + ".gz", content));
        EXPECT_EQ(matrix.rows, 6);
        EXPECT_EQ(matrix.cols, 6);
        EXPECT_EQ(entries_of(matrix), (Entries{{1, 1, 1}, {2, 5, 2}}));
    }
}

TEST_F(EdgeList, ReadsFilesAsPeopleSaveThem) {
    const std::vector<std::string> spellings = {
        "0 1 1.5\n2 0 1\n",
        "% note\r  0 \t1\t1.5 # note\r\r2 0 1",
        "\xEF\xBB\xBFSource,Target,Weight\r\n0,1,1.5\r\n,,\r\n2,0,1\r\n",
        "0 , 1, 1.5,\n2, 0, 1,\n",
        "first node;second node;cost\n0;1;1.5\n2;0;1\n",
        ",0,1,2\n0,0,1,1.5\n1,2,0,1\n",
        "id,node1,node2,cost\n7,0,1,1.5\n8,2,0,1\n",
        "u v w\n0\t1\t1.5\n2\t0\t1\n",
        "\"\",\"a\",\"b\",\"c\"\n\"1\",\"0\",1,1.5\n\"2\",2,0,1\n",
        "label,weight,dst,src,time\n\"a, #1\",1.5,1,0,7\n,1,0,2,\n",
        "0.000e+00 1.000e+00 1.500e+00\n2.0 0.0 1.0\n",
        "0 1 {'age': 3, 'weight': 1.5}\n2 0 {}\n",
        "0,1,{'weight': np.float64(1.5)}\n2,0,{'weight': 1, 'age': 3}\n",
    };
    for (const std::string& content : spellings) {
        EXPECT_EQ(read("a.csv", content), (Entries{{0, 1, 1.5}, {2, 0, 1}})) << content;
    }
    for (const std::string content : {"Source,Target,Type\n1,2,Directed\n", "id,a,b\n0,1,2\n"}) {
        EXPECT_EQ(read("a.csv", content), (Entries{{1, 2, 1}})) << content;
    }
}

TEST_F(EdgeList, RefusesBadFiles) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"# note\nsource,target\n", ":2: the file has no edges"},
        {"%%MatrixMarket matrix coordinate real general\n2 2 0\n", ":1: this is Matrix Market"},
        {"Report\n0 1\n", ":1: expected an edge or the names of its columns, found 'Report'"},
        {"weight,a,b\n1,0,1\n", ":1: the header does not say which columns"},
        {"ann bob\nbob cy\n", ":2: the source 'bob' is not an integer"},
        {"x 1\n", ":1: the source 'x' is not an integer"},
        {"0 1\r\n\r\n0 -1\r\n", ":3: the target '-1' is outside 0 to"},
        {"0 1.5\n", ":1: the target '1.5' is not an integer"},
        {"0 1.000\n", ":1: the target '1.000' is not an integer"},
        {"0 1\n2\n", ":2: the line ends before the target"},
        {"0,,1\n", ":1: the target '' is not an integer"},
        {"0 1 2\n1 2\n", ":2: the line ends before the weight"},
        {"0 1\n1 2 3\n", ":2: the line has 3 columns, but the first has 2"},
        {"0 1 2 3\n", ":1: an edge has 2 or 3 columns, not 4"},
        {"0 1 1,5\n", ":1: the weight '1,5' is not a number; write a decimal point"},
        {"0;1;1,5\n", ":1: the weight '1,5' is not a number; write a decimal point"},
        {"0 1\n0 99999999999999\n1 1\n", ":2: a matrix of 100000000000000 rows and 2 entries"},
        {std::string(70000, '1'), ":1: the line is longer than 65536 bytes"},
    };
    for (const auto& [content, message] : cases) {
        expect_refused(write("a.txt", content), message);
    }
}

TEST_F(EdgeList, StopsWhenTheEdgesOutgrowTheMemory) {
    std::string content;
    for (int edge = 0; edge < 100000; ++edge) {
        content += "0 0\n";
    }
    const fs::path path = write_gzip("a.txt.gz", content);
    const ScopedMemoryLimit limit(1 << 20);
    expect_refused(path, ":16384: a matrix of 1 rows and 16384 entries needs");
}

}  // namespace
}  // namespace rukh::client
