import "studio/app/theme.css";
import "studio/ui/ui.css";
