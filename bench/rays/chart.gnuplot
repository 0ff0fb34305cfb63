# Cost against triangles on the valley, log-log, a panel for each query.
#
#     gnuplot -c chart.gnuplot rays.csv chart.png

set terminal pngcairo size 1440,560 font "DejaVu Sans,11" background "white"
set output ARG2
set datafile separator ","

queries = "down velocity random sphere"
captions = "'Rays straight down' 'Short segments' 'Endless rays' 'Short sphere sweeps'"
searches = "linear embree octree"
names = "'linear search' 'Embree, at its best' 'octree'"
cost(query, search) = strcol(1) eq query && strcol(3) eq search ? column(4) : NaN
set datafile missing NaN

set logscale xy
set xrange [3e3:1.7e6]
set yrange [20:1e7]
set xtics ("5,000" 5e3, "80,000" 8e4, "1,000,000" 1e6) nomirror scale 0
set ytics ("100 ns" 1e2, "1 µs" 1e3, "10 µs" 1e4, "100 µs" 1e5, "1 ms" 1e6, "10 ms" 1e7) \
    nomirror scale 0
set grid xtics ytics linetype 1 linecolor "#e4e4e4"
set border 3 linecolor "#666666"
set xlabel "triangles"
set key top left reverse Left samplen 2

set style line 1 linecolor "#8a8a8a" linewidth 2 pointtype 5 pointsize 1.1
set style line 2 linecolor "#e69f00" linewidth 2 pointtype 9 pointsize 1.5
set style line 3 linecolor "#0072b2" linewidth 3 pointtype 7 pointsize 1.3

set multiplot layout 1,4 margins 0.06,0.98,0.12,0.83 spacing 0.025 \
    title "Time for one query on the valley, on one thread" font ",14"
do for [panel = 1:words(queries)] {
    query = word(queries, panel)
    set title word(captions, panel)
    # Embree casts no spheres.
    plot for [s = 1:3:(query eq "sphere" ? 2 : 1)] ARG1 using 2:(cost(query, word(searches, s))) \
        with linespoints linestyle s title word(names, s)
    unset key
    set ytics ("" 1e2, "" 1e3, "" 1e4, "" 1e5, "" 1e6, "" 1e7)
}
unset multiplot
