import "../styles/fonts";
