import "uplot/dist/uPlot.min.css";

document.body.append("Playfield");
