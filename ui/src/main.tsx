import "./styles/fonts";
